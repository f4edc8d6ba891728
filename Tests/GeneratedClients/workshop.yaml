openapi: 3.2.0
info: {title: A made-up workshop, version: "1"}
servers: [{url: "http://127.0.0.1:9/api"}]
paths:
  /cups:
    get: {$ref: "#/x-operations/listCups"}
    query: {operationId: searchCups, responses: {"204": {description: ok}}}
    additionalOperations:
      COPY: {operationId: copyCups, responses: {"204": {description: ok}}}
  /shared:
    $ref: "#/components/pathItems/Shared"
    post: {operationId: addShared, responses: {"204": {description: ok}}}
  /tasks/1:
    patch:
      operationId: editTask
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}}
    put:
      operationId: replaceTask
      requestBody:
        required: true
        content:
          application/json:
            schema: {properties: {title: {type: string}, owner: {type: [string, "null"]}}}
      responses: {"204": {description: ok}}
  /profile:
    get:
      operationId: getProfile
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}}}
    put:
      operationId: putProfile
      requestBody: {required: true, content: {"*/*": {schema: {$ref: "#/components/schemas/Profile"}}}}
      responses: {"204": {description: ok}}
    patch:
      operationId: mergeProfile
      requestBody:
        required: true
        content:
          application/json-patch+json: {schema: {type: object}}
          application/merge-patch+json: {schema: {type: object}}
      responses: {"204": {description: ok}}
  /report:
    get:
      operationId: getReport
      responses:
        "200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Finished"}}}}
        "202": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Pending"}}}}
        "204": {description: ok}
  /file:
    get:
      operationId: getFile
      responses: {"200": {description: ok, content: {application/json: {schema: {type: string, format: binary}}}}}
    put:
      operationId: putFile
      servers: [{url: "http://127.0.0.1:9/uploads"}]
      requestBody: {required: true, content: {image/png: {}, image/jpeg: {}}}
      responses: {"204": {description: ok}}
  /ticks:
    get:
      operationId: ticks
      responses:
        "200":
          description: ok
          content:
            text/event-stream:
              itemSchema:
                properties:
                  data: {type: string, contentMediaType: application/json, contentSchema: {$ref: "#/components/schemas/Tick"}}
                  event: {type: string}
            application/x-ndjson: {schema: {type: array, items: {$ref: "#/components/schemas/Tick"}}}
  /news:
    get:
      operationId: news
      responses:
        "200":
          description: ok
          content:
            text/event-stream:
              schema:
                oneOf:
                  - properties: {event: {const: tick}, data: {$ref: "#/components/schemas/Tick"}}
                  - properties: {event: {const: log}, data: {type: string}}
  /log:
    get:
      operationId: log
      responses: {"200": {description: ok, content: {text/event-stream: {schema: {type: string}}}}}
  /v1/{name=shelves/*/books/*}:
    get:
      operationId: getBook
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
        - {name: paging, in: query, schema: {properties: {page: {type: integer}, sort: {type: array, items: {type: string}}}}}
        - {name: caption, in: query, content: {text/plain: {schema: {type: string}}}}
        - {name: next, in: query, allowReserved: true, schema: {type: string}}
        - {name: visit, in: cookie, schema: {type: string}}
      responses: {"204": {description: ok}}
  /grants:
    post:
      operationId: grant
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              properties:
                scope: {type: array, items: {type: string}}
                ids: {type: array, items: {type: integer}}
                tags: {type: array, items: {type: string}}
                claims: {properties: {age: {type: integer}}}
            encoding:
              scope: {style: spaceDelimited, explode: false}
              ids: {explode: false}
      responses: {"204": {description: ok}}
  /photos:
    post:
      operationId: addPhoto
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              required: [photo]
              properties:
                photo: {contentMediaType: image/png}
                thumbnail: {type: string, contentEncoding: base64}
                codes: {type: array, items: {type: string}}
            encoding:
              codes: {contentType: application/json}
      responses: {"204": {description: ok}}
x-operations:
  listCups:
    operationId: listCups
    parameters: [{name: page, in: query, schema: {type: integer}}]
    responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {type: integer}}}}}}
components:
  pathItems:
    Shared:
      delete: {operationId: removeShared, responses: {"204": {description: ok}}}
  schemas:
    Task:
      required: [title, owner, place]
      properties:
        title: {type: string}
        owner: {type: [string, "null"]}
        place: {required: [room, desk], properties: {room: {type: integer}, desk: {type: [integer, "null"]}}}
    Profile:
      required: [name]
      properties:
        name: {type: string}
        home: {properties: {city: {type: string}}}
        lamps: {type: array, items: {oneOf: [{required: [is], properties: {is: {const: lit}}}, {required: [is], properties: {is: {const: dark}}}]}}
    Finished: {required: [id], properties: {id: {type: string}, link: {type: string}}}
    Pending: {required: [id], properties: {id: {type: string}, percent: {type: integer}}}
    Tick: {required: [price], properties: {price: {type: integer}}}

    Done: {required: [ok], properties: {ok: {enum: [true]}}}
    Passed: {required: [status], properties: {status: {type: string, enum: [ok]}}}
    Failed: {required: [status], properties: {status: {type: string}}}
    Outcome: {oneOf: [{$ref: "#/components/schemas/Passed"}, {$ref: "#/components/schemas/Failed"}]}
    PassedOrID: {oneOf: [{$ref: "#/components/schemas/Passed"}, {type: integer}]}
    Wrapped:
      oneOf:
        - {title: good, required: [result], properties: {result: {$ref: "#/components/schemas/Passed"}}}
        - {title: bad, required: [result], properties: {result: {$ref: "#/components/schemas/Failed"}}}

    ByEmail: {required: [email], properties: {email: {type: string}, at: {properties: {domain: {type: string}}}}}
    ByPhone: {required: [phone], properties: {phone: {type: string}, at: {properties: {country: {type: string}}}}}
    Contact: {anyOf: [{$ref: "#/components/schemas/ByEmail"}, {$ref: "#/components/schemas/ByPhone"}]}

    Switch:
      required: [op]
      properties: {op: {type: string}}
      oneOf: [{$ref: "#/components/schemas/TurnOn"}, {$ref: "#/components/schemas/TurnOff"}]
      discriminator: {propertyName: op, mapping: {turnOn: TurnOn, turnOff: TurnOff}}
    TurnOn: {allOf: [{$ref: "#/components/schemas/Switch"}]}
    TurnOff: {allOf: [{$ref: "#/components/schemas/Switch"}]}
    Tool:
      required: [kind]
      properties: {kind: {enum: [saw, jigsaw, drill, glue]}, price: {type: integer}}
      discriminator: {propertyName: kind, mapping: {drill: Drill}}
    Saw: {allOf: [{$ref: "#/components/schemas/Tool"}, {properties: {teeth: {type: integer}}}]}
    Jigsaw: {allOf: [{$ref: "#/components/schemas/Saw"}, {properties: {volts: {type: integer}}}]}
    Drill: {properties: {bit: {type: integer}}}
    Pet:
      required: [is]
      properties: {is: {type: string}}
      discriminator: {propertyName: is, mapping: {dog: Dog, puppy: Puppy}}
    Cat: {allOf: [{$ref: "#/components/schemas/Pet"}]}
    Dog: {allOf: [{$ref: "#/components/schemas/Pet"}], discriminator: {propertyName: is}}
    Puppy: {allOf: [{$ref: "#/components/schemas/Dog"}]}
    Guest: {oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]}
    First: {required: [v], properties: {v: {type: integer}}}
    Second: {required: [v], properties: {v: {type: integer}}}
    Versioned:
      oneOf: [{$ref: "#/components/schemas/First"}, {$ref: "#/components/schemas/Second"}]
      discriminator: {propertyName: v, mapping: {"1": First, "2": Second}}
    Bank: {properties: {account: {type: string}}}
    Payment:
      oneOf: [{$ref: "#/components/schemas/Bank"}]
      discriminator: {propertyName: by, mapping: {sepa: Bank, ach: Bank}, defaultMapping: Bank}

    Kind: {type: string, enum: [cover, logo]}
    Picture:
      properties:
        kind: {enum: [cover, logo], allOf: [{$ref: "#/components/schemas/Kind"}]}
        tick: {anyOf: [{$ref: "#/components/schemas/Tick"}, {nullable: true}]}
    Zip: {type: string, enum: [01234, 1.10, True, NULL]}
    Zone: {type: string, enum: [UTC+2, UTC-2, -title, title, m, M]}
    Level: {type: integer, enum: [0, 1], x-enumNames: [Low, High]}
    Reading:
      required: [degrees]
      properties:
        degrees: {type: [integer, string], format: int32, pattern: "^-?[0-9]+$"}
        ages: {type: array, items: {type: ["null", integer, string], format: int64}}
        price: {anyOf: [{type: number}, {type: string, pattern: '^(?!^[-+.]*$)[+-]?0*\d*\.?\d*$'}]}
        total: {type: number, format: decimal}
        count: {type: integer, minimum: 0, maximum: 18446744073709551615}
        day: {type: string, format: date}
        at: {type: string, format: date-time}
    Route:
      prefixItems: [{title: name, type: string}, {title: start, type: string, format: date-time}]
      minItems: 1
      items: {type: integer}
