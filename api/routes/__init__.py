"""Every operation of the HTTP interface, in the order that the spec lists them."""

from turnout.api.routes import art, live, operator, play, sentences, service, tables, variants, workshop

OPERATIONS = (
    *variants.route,
    *tables.route,
    *play.route,
    *live.route,
    *art.route,
    *sentences.route,
    *workshop.route,
    *operator.route,
    *service.route,
)
