# yaml-language-server: $schema=../schemas/deck.schema.json
turnout: 1
id: rivers-roads-rails
title: Rivers, Roads & Rails tiles
noun: tile
about: The game uses {count} square tiles, crossed by a river, a road, a railway or several side by side.
assumed: >-
  The numbers of straights, curves, switches and splits are published. The order of the lanes, the shape of
  the two splits and which pair of switches is missing are our reconstruction. If your box differs, correct the
  deck file.

# An edge has three lanes, read clockwise round the tile: w is river, r is road, t is rail and . is nothing.
# A route that enters as `lanes` leaves by another edge as `back`.
tables:
  routes:
    - {name: river, lanes: "w..", back: "..w"}
    - {name: road, lanes: ".r.", back: ".r."}
    - {name: rail, lanes: "..t", back: "t.."}
    - {name: river-road, lanes: "wr.", back: ".rw"}
    - {name: road-rail, lanes: ".rt", back: "tr."}
    - {name: river-rail, lanes: "w.t", back: "t.w"}
    - {name: river-road-rail, lanes: "wrt", back: "trw"}

pieces:
  - id: straights
    about: On the {count} straights, the routes run straight across.
    each: {route: routes}
    kind: "{route.name}-straight"
    name: "{route.name} straight"
    count: 6
    attributes: {shape: straight, edges: ["{route.lanes}", "...", "{route.back}", "..."]}

  - id: left-curves
    about: On the {count} left curves, the routes bend to the left.
    each: {route: routes}
    where: route.name != 'road'
    kind: "{route.name}-curve-left"
    name: "{route.name} left curve"
    count: 4
    attributes: {shape: curve, edges: ["{route.lanes}", "{route.back}", "...", "..."]}

  - id: right-curves
    about: The {count} right curves are their mirror images.
    each: {route: routes}
    where: route.name != 'road'
    kind: "{route.name}-curve-right"
    name: "{route.name} right curve"
    count: 4
    attributes: {shape: curve, edges: ["{route.lanes}", "...", "...", "{route.back}"]}

  # A road alone keeps to the middle lane, so its left and right curves are the same tile.
  - id: road-curve
    about: The {count} curves with only a road bend either way.
    count: 8
    attributes: {shape: curve, edges: [".r.", ".r.", "...", "..."]}

  - id: switches
    about: On the {count} switches, a route ends or begins at a harbour, a car park or a station.
    each: {north: routes, south: routes}
    where: >-
      north.name != south.name
      and not (north.name in ['river', 'rail'] and south.name in ['river', 'rail'])
    kind: "{north.name}-to-{south.name}"
    name: "{north.name} to {south.name} switch"
    attributes: {shape: switch, edges: ["{north.lanes}", "...", "{south.back}", "..."]}

  - id: rail-split
    about: On the rail split, the railway turns off while the river and the road go on.
    attributes: {shape: split, edges: ["wrt", "t..", ".rw", "..."]}

  - id: river-road-split
    about: On the river-road split, the river and the road turn off while the railway goes on.
    name: river-road split
    attributes: {shape: split, edges: ["trw", "wr.", "..t", "..."]}

art:
  routes: {w: river, r: road, t: rail}
  back: {colour: teal, symbol: train}
