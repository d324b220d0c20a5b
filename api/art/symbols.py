"""The built-in symbols. Each fills a square from -50 to 50; INK and PAPER stand for its two colours."""

_LINE = 'fill="none" stroke="INK" stroke-linecap="round" stroke-linejoin="round"'
_GOLD = 'fill="#f7c531" stroke="#b98513" stroke-width="1.5" stroke-linejoin="round"'
_HEAD = '<circle cy="2" r="20" fill="#f2c9a0"/>'
_EYES = '<circle cx="-7" cy="1" r="2.2" fill="#23272f"/><circle cx="7" cy="1" r="2.2" fill="#23272f"/>'
_SMILE = '<path d="M-6 10q6 6 12 0" fill="none" stroke="#a3402f" stroke-width="2.2" stroke-linecap="round"/>'
_ROBE = '<path d="M-38 50q0-28 26-30h24q26 2 26 30z"/>'


def _wheels(*places: int) -> str:
    return "".join(
        f'<circle cx="{x}" cy="30" r="10" fill="#23272f" stroke="#fff" stroke-width="2"/>'
        f'<circle cx="{x}" cy="30" r="3.5" fill="#d5d9de"/>'
        for x in places
    )


def _around(shape: str, times: int) -> str:
    return "".join(f'<g transform="rotate({360 * turn / times:g})">{shape}</g>' for turn in range(times))


SYMBOLS = {
    "arrow": f'<path d="M-38 0h74M6-32L38 0 6 32" {_LINE} stroke-width="17"/>',
    "ball": '<circle r="46"/><ellipse cx="-16" cy="-18" rx="13" ry="9" fill="#fff" opacity=".5"/>',
    "bolt": '<path d="M14-50L-34 8h27l-9 42L34-12H6z"/>',
    "caboose": (
        '<path d="M-49 20h98v7h-98z" fill="#23272f"/>'
        '<path d="M-46 20V-12M46 20V-12M-46 6h10M46 6H36" fill="none" stroke="#e9b321" stroke-width="3"/>'
        '<path d="M27-16v-15h6v15z" fill="#23272f"/><path d="M-36-14h72v35h-72zM-16-34h32v21h-32z"/>'
        '<path d="M-50-11q0-8 8-8h84q8 0 8 8zM-21-32q0-7 7-7h28q7 0 7 7z" fill="#23272f"/>'
        '<g fill="#fff3c4"><rect x="-29" y="-6" width="14" height="13" rx="2"/>'
        '<rect x="-7" y="-6" width="14" height="13" rx="2"/>'
        '<rect x="15" y="-6" width="14" height="13" rx="2"/>'
        '<rect x="-11" y="-29" width="9" height="8" rx="1"/>'
        '<rect x="2" y="-29" width="9" height="8" rx="1"/></g>'
        '<path d="M-36 12h72v3h-72z" fill="#f7c531"/>' + _wheels(-23, 23)
    ),
    "check": f'<path d="M-38 4l24 26 52-58" {_LINE} stroke-width="18"/>',
    "chip": (
        '<circle r="47"/><circle r="26" fill="none" stroke="PAPER" stroke-width="3"/>'
        + _around('<path d="M-7-45h14v12h-14z" fill="PAPER"/>', 6)
    ),
    "circle": '<circle r="44"/>',
    "clubs": (
        '<circle cy="-25" r="22"/><circle cx="-25" cy="9" r="22"/><circle cx="25" cy="9" r="22"/>'
        '<path d="M-9-10h18L5 14q1 22 14 34h-38q13-12 14-34z"/>'
    ),
    "cross": f'<path d="M-33-33l66 66M33-33l-66 66" {_LINE} stroke-width="20"/>',
    "crown": '<path d="M-46-26l24 22L0-40 22-4l24-22-9 50h-74zM-37 30h74v10h-74z"/>',
    "diamonds": '<path d="M0-50Q16-22 39 0 16 22 0 50-16 22-39 0-16-22 0-50z"/>',
    "die": (
        '<rect x="-44" y="-44" width="88" height="88" rx="18"/><g fill="PAPER"><circle r="9"/>'
        + _around('<circle cx="22" cy="22" r="9"/>', 4)
        + "</g>"
    ),
    "drop": '<path d="M0-50C12-28 34-8 34 14a34 34 0 0 1-68 0C-34-8-12-28 0-50z"/>',
    "flag": '<path d="M-36-46h9v94h-9zM-24-44q16-6 32 2t34 0V4Q24 12 8 4t-32-2z"/>',
    "hearts": '<path d="M0 46C-14 26-47 8-47-19c0-30 38-36 47-6 9-30 47-24 47 6C47 8 14 26 0 46z"/>',
    "jack": (
        f'{_ROBE}<path d="M-24 16q-6-32 24-34t24 34z" fill="#c9822f"/>{_HEAD}{_EYES}{_SMILE}'
        f'<path d="M8-24q6-24 30-24-2 20-24 28z" {_GOLD}/><path d="M-27-9q-3-22 27-22t27 22q-27-7-54 0z"/>'
        '<path d="M-17 20L0 25l17-5-5 14L0 27l-12 7z" fill="#fff"/>'
    ),
    "king": (
        f'{_ROBE}<path d="M-9 22h18v28h-18z" fill="#f7c531"/>{_HEAD}'
        '<path d="M-21-2q-4 30 21 38 25-8 21-38-4 12-21 8-17 4-21-8z" fill="#dfe2e6"/>'
        f'{_EYES}{_SMILE}<path d="M-21-10l-6-30 15 12L0-48l12 20 15-12-6 30z" {_GOLD}/>'
        '<circle cy="-20" r="4"/>'
    ),
    "leaf": (
        '<path d="M42-44C46 10 18 44-26 32-46-10-12-44 42-44z"/>'
        f'<path d="M-40 44l16-18" {_LINE} stroke-width="8"/>'
        '<path d="M-20 22L16-16" fill="none" stroke="PAPER" stroke-width="5" stroke-linecap="round"/>'
    ),
    "lift": f'<path d="M0 18v-58M-26-16L0-42l26 26M-36 40h72" {_LINE} stroke-width="15"/>',
    "moon": '<path d="M8-46A46 46 0 1 0 44 18 38 38 0 0 1 8-46z"/>',
    "nought": f'<circle r="35" {_LINE} stroke-width="19"/>',
    "pass": f'<path d="M-36-30L-6 0l-30 30M6-30L36 0 6 30" {_LINE} stroke-width="16"/>',
    "plus": f'<path d="M0-36v72M-36 0h72" {_LINE} stroke-width="20"/>',
    "queen": (
        f'<path d="M-29 34q-8-52 29-54t29 54z" fill="#7a4526"/>{_ROBE}{_HEAD}{_EYES}{_SMILE}'
        '<path d="M-21 0q0-19 21-19T21 0Q8-4 0-12-8-4-21 0z" fill="#7a4526"/>'
        f'<path d="M-17-16l-6-20 14 7L0-44l9 15 14-7-6 20z" {_GOLD}/><circle cy="-46" r="3.5"/>'
        '<path d="M-14 26q14 16 28 0" fill="none" stroke="#fff" stroke-width="5" '
        'stroke-dasharray="0 6.5" stroke-linecap="round"/>'
    ),
    "reverse": _around(f'<path d="M-34-6q0-18 22-18h46M18-41l18 17-18 17" {_LINE} stroke-width="13"/>', 2),
    "spades": (
        '<path d="M0-49C14-28 44-14 44 11c0 25-31 29-40 9q2 18 14 28h-36q12-10 14-28c-9 20-40 16-40-9'
        'C-44-14-14-28 0-49z"/>'
    ),
    "square": '<rect x="-39" y="-39" width="78" height="78" rx="8"/>',
    "star": '<path d="M0-48l14 31 34 4-25 23 7 34L0 27l-30 17 7-34-25-23 34-4z"/>',
    "sun": '<circle r="26"/>' + _around('<path d="M-9-32L0-50l9 18z"/>', 8),
    "train": (
        '<path d="M-44-32h40v7h-4v17h22v-14l-5-10h24l-5 10v14h4q10 0 10 14v10l8 10h-90V-25h-4z"/>'
        '<rect x="-33" y="-21" width="18" height="15" rx="2" fill="PAPER"/>' + _wheels(-26, -1, 24)
    ),
    "triangle": '<path d="M0-42L46 38h-92z"/>',
    "wheel": (
        f'<circle r="41" {_LINE} stroke-width="13"/><circle r="12"/>'
        + _around(f'<path d="M0 0v38" {_LINE} stroke-width="6"/>', 8)
    ),
}


def symbol(name: str, x: float, y: float, size: float, ink: str, paper: str, turn: float = 0) -> str:
    """A built-in symbol, `size` wide and centred on a point."""
    shape = SYMBOLS[name].replace("INK", ink).replace("PAPER", paper)
    place = f"translate({x:g} {y:g}) scale({size / 100:g}) rotate({turn:g})"
    return f'<g transform="{place}" fill="{ink}">{shape}</g>'
