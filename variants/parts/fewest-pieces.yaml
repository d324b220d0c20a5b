# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
part: fewest-pieces
title: Whoever has the least left wins

define:
  left(player): count(player.hand)

endings:
  - id: went-out
    label: a player has nothing left
    when: any(left(player) == 0 for player in players)
    about: The game ends as soon as a player has nothing left.

scoring:
  score: left(me)
  wins: lowest
  about: Your score is how many you have left, and the fewest wins. Players who stay tied share the win.
