# yaml-language-server: $schema=../../schemas/rulebook.schema.json
turnout: 1
part: opening-draw
title: A turn opens with a draw from the stock

turn:
  - id: draw
    when: stock
    move: 1
    from: stock
    to: me.hand
    about: Draw one from the stock, while it has any.
    say: "{me} draws a {moved}."
