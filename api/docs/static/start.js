// Behind a proxy, the server's root may be a sub-path: it is the folder that this page is in.
const root = new URL(".", location.href).href.replace(/\/$/, "");
fetch("openapi.json")
  .then((reply) => reply.json())
  .then((spec) => {
    SwaggerUIBundle({ spec: { ...spec, servers: [{ url: root }] }, dom_id: "#spec", deepLinking: true, validatorUrl: null });
  });
