"""The plain effects. To add one, declare it here and add its keywords to the schema and the reference."""

from turnout.core.language.signatures import Parameter, Takes, Verb
from turnout.core.language.types import SEAT

VERBS = {
    verb.keyword: verb
    for verb in (
        Verb(
            (Parameter("shuffle", Takes.PILE),),
            "{chance.shuffle}(S, {0})",
            "shuffle {0}",
            told="shuffled(S, me, {0}, {say})",
            steps=100,
            steps_each=4,
            changes=(0,),
        ),
        Verb(
            (Parameter("swap", Takes.TWO_PILES),),
            "{operations.swap}(*{0})",
            "exchange the {nouns} of {0}",
            told="swapped(S, me, *{0}, {say})",
            steps=500,
            changes=(0,),
        ),
        Verb((Parameter("next", SEAT),), "{NEXT} = {0}", "{0} has the next turn", steps=1),
    )
}
