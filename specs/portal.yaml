openapi: 3.1.0
info:
  title: Published APIs, with revisions that the client numbers
  version: "1"
paths:
  /apis/{apiId}:
    x-versioned-parent:
      version: /apis/{apiId};rev={rev}
      list: GET /apis/{apiId}/revisions
      clone:
        operation: PUT /apis/{apiId};rev={rev}
        parameters: { rev: "{$next}" }
        fields: { source: "/apis/{$apiId};rev={$source}", description: "{$marker}" }
      activate:
        operation: PUT /apis/{apiId}/releases/{releaseId}
        parameters: { releaseId: "{$unique}" }
        fields: { target: "/apis/{$apiId};rev={$version}" }
      discard: DELETE /apis/{apiId};rev={rev}
      fields: { number: revision, active: { field: state, values: [current] } }
    parameters:
      - &apiId { name: apiId, in: path, required: true, schema: { type: string } }
    get:
      responses:
        "200":
          description: Found
          content: &api
            application/json: { schema: { $ref: "#/components/schemas/Api" } }
    put:
      requestBody: { content: *api }
      responses:
        "201": { description: Created with its first revision or updated, content: *api }
    delete:
      responses:
        "204": { description: Deleted }
  /apis/{apiId}/revisions:
    parameters: [*apiId]
    get:
      responses:
        "200":
          description: Every revision
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Revision" } }
  /apis/{apiId};rev={rev}:
    parameters:
      - *apiId
      - &rev { name: rev, in: path, required: true, schema: { type: string } }
    put:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [source]
              properties: { source: { type: string }, description: { type: string } }
      responses:
        "201": { description: Copied }
    delete:
      responses:
        "204": { description: Deleted }
  /apis/{apiId};rev={rev}/routes:
    parameters: [*apiId, *rev]
    get:
      responses:
        "200":
          description: Every route
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Route" } }
  /apis/{apiId};rev={rev}/routes/{name}:
    parameters:
      - *apiId
      - *rev
      - { name: name, in: path, required: true, schema: { type: string } }
    get:
      responses:
        "200":
          description: Found
          content: &route
            application/json: { schema: { $ref: "#/components/schemas/Route" } }
    put:
      requestBody: { content: *route }
      responses:
        "201": { description: Created or replaced, content: *route }
    delete:
      responses:
        "204": { description: Deleted }
  /apis/{apiId}/releases/{releaseId}:
    put:
      parameters:
        - *apiId
        - { name: releaseId, in: path, required: true, schema: { type: string } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [target], properties: { target: { type: string } } }
      responses:
        "201": { description: The revision is now the current one }
components:
  schemas:
    Api:
      description: An API that the portal publishes.
      type: object
      properties:
        title: { type: string }
    Revision:
      type: object
      properties:
        revision: { type: string }
        state: { type: string, enum: [current, offline] }
        description: { type: string }
    Route:
      description: One path of an API, and where its requests go.
      type: object
      required: [path, upstream]
      properties:
        name: { type: string, readOnly: true }
        path: { type: string }
        upstream: { type: string }
