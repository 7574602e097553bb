# An invented API, for `turnsmith domain import`. sendReminder stores no record, so the importer leaves it out.
openapi: 3.0.3
info: {title: Kennel, version: "1.0"}
paths:
  /pets:
    get:
      operationId: listPets
      summary: List the pets.
      parameters:
        - {name: species, in: query, schema: {$ref: "#/components/schemas/Species"}}
      responses:
        "200":
          description: The pets.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Pet"}}}}
    post:
      operationId: createPet
      summary: Register a pet.
      requestBody: {$ref: "#/components/requestBodies/Pet"}
      responses:
        "201": {$ref: "#/components/responses/Pet"}
  /pets/{petId}:
    parameters:
      - {name: petId, in: path, required: true, description: The pet's number., schema: {type: integer}}
    get:
      operationId: getPet
      summary: Get a pet.
      responses:
        "200": {$ref: "#/components/responses/Pet"}
  /stays:
    get:
      operationId: listStays
      summary: List the stays.
      parameters:
        - {name: petId, in: query, description: Only this pet's stays., schema: {type: integer}}
      responses:
        "200":
          description: The stays.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Stay"}}}}
    post:
      operationId: createStay
      summary: Book a stay.
      requestBody: {$ref: "#/components/requestBodies/Stay"}
      responses:
        "201": {$ref: "#/components/responses/Stay"}
  /stays/{stayId}:
    parameters:
      - $ref: "#/components/parameters/StayId"
    patch:
      operationId: updateStay
      summary: Change a stay.
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {nights: {$ref: "#/components/schemas/Nights"}}}
      responses:
        "200": {$ref: "#/components/responses/Stay"}
    delete:
      operationId: deleteStay
      summary: Delete a stay.
      responses:
        "204": {description: Deleted.}
  /stays/{stayId}/remind:
    parameters:
      - $ref: "#/components/parameters/StayId"
    post:
      operationId: sendReminder
      summary: Send the owner a reminder of a stay.
      responses:
        "204": {description: Sent.}
components:
  parameters:
    StayId: {name: stayId, in: path, required: true, description: The stay's number., schema: {type: integer}}
  requestBodies:
    Pet: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
    Stay: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Stay"}}}}
  responses:
    Pet: {description: The pet., content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
    Stay: {description: The stay., content: {application/json: {schema: {$ref: "#/components/schemas/Stay"}}}}
  schemas:
    Species: {type: string, enum: [dog, cat, rabbit], description: The kind of animal.}
    Nights: {type: integer, minimum: 1, maximum: 21, description: How many nights.}
    Pet:
      type: object
      required: [name, species]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string, description: What the pet is called., example: Biscuit}
        species: {$ref: "#/components/schemas/Species"}
    Stay:
      type: object
      required: [petId, startDate, nights]
      properties:
        id: {type: integer, readOnly: true}
        petId: {type: integer, description: The pet's number.}
        startDate: {type: string, format: date, description: The first night.}
        nights: {$ref: "#/components/schemas/Nights"}
