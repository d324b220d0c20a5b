turnout: 1
house_rule: lucky-sevens
title: Sevens are played first, and any prime goes on a prime
for: [crazy-eights]
plugins: [lucky-sevens]
changes:
  - add: actions.play.rules.match.any_of
    item:
      id: prime-on-prime
      require: is_prime(piece.value) and is_prime(top(discard).value)
      about: A card whose value is prime may follow another.
