openapi: 3.0.3
info: {title: T, version: "1"}
paths:
  /a/{id}:
    get:
      description: |
        Two
        lines
      parameters: [{name: id, in: path, required: true, schema: &id {type: integer}}]
      responses:
        200: {content: {application/json: {schema: {$ref: '#/components/schemas/A'}}}}
components:
  schemas:
    A: &base
      required: [id]
      properties: {id: *id, state: {enum: [on, !!str 1, ~, 0x1F, 1e3, .inf]}}
    B:
      <<: *base
      nullable: true
