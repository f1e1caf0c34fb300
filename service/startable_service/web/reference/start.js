// Swagger UI would hold a token for every role, and silently send whichever comes last.
const oneTokenAtATime = () => ({
  statePlugins: {
    auth: {
      wrapActions: {
        /** @type {(authorize: Function, system: any) => (chosen: object) => void} */
        authorize: (authorize, system) => (chosen) => {
          for (const role of system.authSelectors.authorized().keys()) {
            system.authActions.logout([role]);
          }
          authorize(chosen);
        },
      },
    },
  },
});

const spec = await (await fetch("openapi.json")).json();

// @ts-expect-error The bundle is a global script, with no types.
SwaggerUIBundle({
  // The API is beside this page, under whatever prefix that has.
  spec: { ...spec, servers: [{ url: new URL(".", location.href).href.slice(0, -1) }] },
  plugins: [oneTokenAtATime],
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null, // the default sends the document to another site
});
