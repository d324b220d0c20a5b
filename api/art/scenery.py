"""Small things seen from above, each drawn around the origin. Vehicles face east."""

BOAT = (
    '<path d="M-9-4.5h10q7 1 10 4.5-3 3.5-10 4.5H-9z" fill="#fff" stroke="#1c5f9c" stroke-width=".7"/>'
    '<rect x="-6" y="-2.5" width="8" height="5" rx="1" fill="#e2523a"/>'
)
DUCK = (
    '<ellipse rx="4.5" ry="3.2" fill="#ffe066"/><circle cx="4" r="2.3" fill="#ffd21f"/>'
    '<path d="M6-1l2.5 1L6 1z" fill="#ef6c1a"/>'
)


def car(paint: str) -> str:
    return (
        f'<rect x="-7.5" y="-4" width="15" height="8" rx="3" fill="{paint}"/>'
        '<path d="M1.5-3l2.8.6v4.8L1.5 3zM-3.5-3l-2 .6v4.8l2 .6z" fill="#e8f6ff"/>'
    )


TREE = (
    '<circle cx="1.5" cy="1.5" r="9" fill="#000" opacity=".12"/><circle r="9" fill="#3f9149"/>'
    '<circle cx="-2" cy="-2" r="5.8" fill="#58ab57"/><circle cx="3.5" cy="3" r="1.3" fill="#e2523a"/>'
    '<circle cx="-3.5" cy="-1" r="1.3" fill="#e2523a"/><circle cx="2" cy="-4.5" r="1.3" fill="#e2523a"/>'
)
BUSHES = (
    '<circle cx="-3" cy="2" r="5.5" fill="#4a9c4e"/><circle cx="4" cy="-2" r="5" fill="#62b25c"/>'
    '<circle cx="3" cy="5" r="3.5" fill="#3f9149"/>'
)
SHEEP = (
    '<g fill="#fff"><circle cx="-3" cy="-1.5" r="3.5"/><circle cx="-3" cy="1.5" r="3.5"/>'
    '<circle cx="1.5" cy="-1.5" r="3.5"/><circle cx="1.5" cy="1.5" r="3.5"/></g>'
    '<ellipse cx="6" rx="2.8" ry="2.2" fill="#3a3a40"/>'
    '<path d="M5-3.5v7" stroke="#3a3a40" stroke-width="1.4"/>'
)
FLOWERS = "".join(
    f'<circle cx="{x}" cy="{y}" r="2.6" fill="{paint}"/><circle cx="{x}" cy="{y}" r="1" fill="#e9a400"/>'
    for x, y, paint in ((-4, -3, "#fff"), (4, -1, "#ffd9e6"), (-1, 5, "#fff"))
)
COUNTRYSIDE = (TREE, SHEEP, TREE, FLOWERS, BUSHES)

# Dead ends. The route comes in from the west and ends at the origin; each keeps to its lane, 26 wide.
_HARBOUR = (
    '<rect x="-12" y="-13" width="50" height="26" rx="12" fill="#e9dcae"/>'
    '<path d="M-13-9H-6q2-2 6-2h25a11 11 0 0 1 0 22H0q-4 0-6-2h-7z" fill="#46a6e6"/>'
    '<path d="M23-12h15v24h-15zM6-2h20v4H6z" fill="#9a6a3f"/>'
    '<path d="M11-2v4M16-2v4M21-2v4" stroke="#6d4726" stroke-width=".7"/>'
    f'<g transform="translate(12 -6.5) scale(-.85 .85)">{BOAT}</g>'
    f'<g transform="translate(9 6.5) scale(-.85 .85)">{BOAT}</g>'
)
_CAR_PARK = (
    '<rect x="-6" y="-13" width="46" height="26" rx="4" fill="#d9d6cc"/>'
    '<rect x="-4.5" y="-11.5" width="43" height="23" rx="3" fill="#5d636d"/>'
    '<path d="M-7-9h5V9h-5z" fill="#5d636d"/><path d="M-2 0h19M17-10v20" stroke="#fff"/>'
    f'<g transform="translate(7.5 -5.5)">{car("#f7c531")}</g>'
    f'<g transform="translate(7.5 5.5)">{car("#e2523a")}</g>'
)
_PLATFORMS = (
    '<path d="M-20-13H8v4h-28zM-20 9H8v4h-28z" fill="#f1ede2"/>'
    '<rect x="-3" y="-7" width="3.5" height="14" rx="1" fill="#d8342c"/>'
)

# What stands beyond each dead end is drawn upright, whichever way the route runs.
_ANCHOR = (
    '<circle r="9.5" fill="#27407a" stroke="#fff" stroke-width="1.2"/>'
    '<g fill="none" stroke="#fff" stroke-width="1.6" stroke-linecap="round">'
    '<path d="M0-3v9M-3-1h6M-5.5 2Q-4 6 0 6t5.5-4"/><circle cy="-5" r="1.6"/></g>'
)
_PARKING_SIGN = (
    '<rect x="-8.5" y="-8.5" width="17" height="17" rx="3" fill="#2470cf" stroke="#fff" stroke-width="1.2"/>'
    '<path d="M-3 5.5V-5h3.5a3.2 3.2 0 0 1 0 6.4H-3" fill="none" stroke="#fff" stroke-width="2.4"/>'
)
_STATION = (
    '<rect x="-11.5" y="-4" width="23" height="21" fill="#fbeecb" stroke="#86573a" stroke-width=".8"/>'
    '<path d="M-13.5-3L-9-12h18l4.5 9z" fill="#c4402f"/>'
    '<path d="M-5-3v-11l5-5 5 5v11z" fill="#fbeecb" stroke="#c4402f" stroke-width="1.5"/>'
    '<circle cy="-10" r="3.4" fill="#fff" stroke="#23272f" stroke-width=".9"/>'
    '<path d="M0-12.5v2.5h2" fill="none" stroke="#23272f" stroke-width=".8"/>'
    '<path d="M-4 17V8a4 4 0 0 1 8 0v9z" fill="#6d4726"/>'
    '<path d="M-9.5 2h3.5v6h-3.5zM6 2h3.5v6H6z" fill="#5fb0e8"/>'
)

# For each style of route: its dead end, what stands beyond it, and how far beyond.
DEAD_ENDS = {
    "river": (_HARBOUR, _ANCHOR, 33),
    "road": (_CAR_PARK, _PARKING_SIGN, 28.5),
    "rail": (_PLATFORMS, _STATION, 20),
}

BREAK = (
    '<path d="M-13-6l6-9 8 3 8-4 5 9-3 7 4 8-8 7-7-3-8 3-6-8 3-7z" fill="#4b3524" stroke="#2f2015" '
    'stroke-linejoin="round"/>'
    '<path d="M-16-5h6l6-7M-16 5h7l4 7M16-5h-6l-3-8M16 5h-6l-6 6" fill="none" stroke="#c9ced6" '
    'stroke-width="2.6" stroke-linejoin="round"/>'
)
WARNING = (
    '<path d="M0-12L13 10h-26z" fill="#f7c531" stroke="#23272f" stroke-width="2" stroke-linejoin="round"/>'
    '<path d="M0-4v6M0 6v.1" stroke="#23272f" stroke-width="3" stroke-linecap="round"/>'
)
