openapi: 3.1.0
info:
  title: Web firewall policies, released by a job to staging and then to production
  version: "1"
paths:
  /policies:
    post:
      requestBody:
        content: &policy
          application/json: { schema: { $ref: "#/components/schemas/Policy" } }
      responses:
        "201": { description: Created, content: *policy }
  /policies/{policyId}:
    x-versioned-parent:
      clone:
        operation: POST /policies/{policyId}/versions
        fields: { copyOf: "{$source}" }
        returns: versionLink
      update:
        operation: PUT /policies/{policyId}/versions/{version}/notes
        fields: { text: "{$marker}" }
      environments: [STAGING, PRODUCTION]
      activate:
        operation: POST /releases
        fields: &release
          action: ACTIVATE
          network: "{$environment}"
          targets: [{ policyId: "{$policyId}", version: "{$version}" }]
        task: &job
          poll: GET /releases/{releaseId}
          id: releaseId
          done: [RELEASED]
          failed: [REJECTED]
          message: reason
      deactivate:
        operation: POST /releases
        fields: { <<: *release, action: DEACTIVATE }
        task: *job
      fields:
        number: version
        marker: notes
        locked: frozen
        active: { field: "{$environment}.status", values: [Active] }
        pending: { field: "{$environment}.status", values: [Pending] }
    parameters:
      - &policyId { name: policyId, in: path, required: true, schema: { type: integer } }
    get:
      responses:
        "200": { description: Found, content: *policy }
    put:
      requestBody: { content: *policy }
      responses:
        "200": { description: Updated, content: *policy }
    delete:
      responses:
        "204": { description: Deleted }
  /policies/{policyId}/versions:
    parameters: [*policyId]
    get:
      responses:
        "200":
          description: Every version
          content:
            application/json:
              schema:
                type: object
                properties:
                  versions: { type: array, items: { $ref: "#/components/schemas/Version" } }
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [copyOf], properties: { copyOf: { type: integer } } }
      responses:
        "201":
          description: Copied
          content:
            application/json:
              schema: { type: object, properties: { versionLink: { type: string } } }
  /policies/{policyId}/versions/{version}/notes:
    parameters:
      - *policyId
      - &version { name: version, in: path, required: true, schema: { type: integer } }
    put:
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [text], properties: { text: { type: string } } }
      responses:
        "204": { description: Noted }
  /policies/{policyId}/versions/{version}/rules:
    parameters: [*policyId, *version]
    get:
      responses:
        "200":
          description: Every rule
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Rule" } }
    post:
      requestBody:
        content: &rule
          application/json: { schema: { $ref: "#/components/schemas/Rule" } }
      responses:
        "201": { description: Created, content: *rule }
  /policies/{policyId}/versions/{version}/rules/{name}:
    parameters:
      - *policyId
      - *version
      - { name: name, in: path, required: true, schema: { type: string } }
    get:
      responses:
        "200": { description: Found, content: *rule }
    put:
      requestBody: { content: *rule }
      responses:
        "200": { description: Updated, content: *rule }
    delete:
      responses:
        "204": { description: Deleted }
  /releases:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [action, network, targets]
              properties:
                action: { type: string, enum: [ACTIVATE, DEACTIVATE] }
                network: { type: string, enum: [STAGING, PRODUCTION] }
                targets:
                  type: array
                  items:
                    type: object
                    properties: { policyId: { type: integer }, version: { type: integer } }
      responses:
        "202":
          description: Queued
          content: &job-reply
            application/json: { schema: { $ref: "#/components/schemas/Release" } }
  /releases/{releaseId}:
    get:
      parameters: [{ name: releaseId, in: path, required: true, schema: { type: integer } }]
      responses:
        "200": { description: Found, content: *job-reply }
components:
  schemas:
    Policy:
      description: The rules that protect one site.
      type: object
      required: [name]
      properties:
        id: { type: integer, readOnly: true }
        name: { type: string }
    Version:
      type: object
      properties:
        version: { type: integer }
        notes: { type: string }
        frozen: { type: boolean }
        staging: &network
          type: object
          properties:
            status: { type: string, enum: [Inactive, Pending, Active] }
        production: *network
    Rule:
      description: What happens to the requests for a path.
      type: object
      required: [name, path, action]
      properties:
        name: { type: string }
        path: { type: string }
        action: { type: string, enum: [allow, log, deny] }
    Release:
      type: object
      properties:
        releaseId: { type: integer }
        status: { type: string, enum: [QUEUED, RELEASED, REJECTED] }
        reason: { type: string }
