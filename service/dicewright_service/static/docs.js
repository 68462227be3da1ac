// Left to itself, Swagger UI sends the spec's address to a validator on the internet.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#docs", validatorUrl: null, tryItOutEnabled: true, deepLinking: true });
