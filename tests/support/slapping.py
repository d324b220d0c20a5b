"""A race: after every card played everybody slaps, and the last to do so draws two."""

from support.command_line import house_rule_text

SLAP = house_rule_text(
    "slap",
    "crazy-eights",
    "{add: vars.to_slap, item: {per: player, start: false}}",
    "{add: actions.play.do, item: {id: race, for_each: p, in: players, do: [{set: p.to_slap, to: true}]}}",
    """{add: actions.slap, item: {asked: me.to_slap, do: [{set: me.to_slap, to: false},
        {when: not any(p.to_slap for p in players), move: 2, from: stock, to: me.hand}]}}""",
)
