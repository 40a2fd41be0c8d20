openapi: 3.1.0
info:
  title: Askance
  description: 'Active learning that does not take its oracle on trust.


    Upload a table, start a session on it, then ask for the next query and answer it. Every call under

    `/v1` needs a key. A 2xx reply to a write means that it is synced to disk. Errors are RFC 9457

    problem documents whose `detail` names the cause and the mend.

    '
  version: 0.1.0
paths:
  /v1/queries/{query_id}/answer:
    post:
      tags:
      - labelling
      summary: Answer Query
      description: Agree with the suggestion, correct it, or skip. The same answer twice is one answer.
      operationId: answer_query
      parameters:
      - name: query_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Query Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Answer'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/next:
    post:
      tags:
      - labelling
      summary: Next Queries
      description: Get the annotator's open queries, with their leases renewed, then new ones up to `count`.
      operationId: next_queries
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Ask'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Next'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/answers:
    post:
      tags:
      - labelling
      summary: Answer Many
      description: Answer many queries, of any sessions, with one commit. A refused item stops no other.
      operationId: answer_many
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BulkAnswers'
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BulkResults'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/queries/{query_id}/undo:
    post:
      tags:
      - labelling
      summary: Undo Answer
      description: Take back an answer or a skip. The query is closed and its row returns to the pool.
      operationId: undo_answer
      parameters:
      - name: query_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Query Id
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/Undo'
              - type: 'null'
              title: Body
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/queries/{query_id}/revise:
    post:
      tags:
      - labelling
      summary: Revise Answer
      description: Change the label of an answered query. The history keeps both.
      operationId: revise_answer
      parameters:
      - name: query_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Query Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Revision'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/queries/{query_id}:
    get:
      tags:
      - labelling
      summary: Get Query
      description: Read a query and its answer.
      operationId: get_query
      parameters:
      - name: query_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Query Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Query'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/queries:
    get:
      tags:
      - labelling
      summary: List Queries
      description: List queries, oldest first, checks included. An annotator's key sees only their own.
      operationId: list_queries
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: annotator
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: Only items that have this.
          title: Annotator
        description: Only items that have this.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Query_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/guide:
    get:
      tags:
      - labelling
      summary: Get Guide
      description: Read the instructions, the class definitions and what the columns hold.
      operationId: get_guide
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guide'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/me:
    get:
      tags:
      - labelling
      summary: Get Identity
      description: Say whose key this is.
      operationId: get_identity
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Identity'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/conflicts:
    get:
      tags:
      - labels
      summary: List Conflicts
      description: List the rows whose answers differ and are not settled.
      operationId: list_conflicts
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: settled
        in: query
        required: false
        schema:
          type: boolean
          description: List the settled rows instead.
          default: false
          title: Settled
        description: List the settled rows instead.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_RowConflict_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/settle:
    post:
      tags:
      - labels
      summary: Settle Row
      description: 'Rule on a row''s label. The ruling stands over every answer and any earlier ruling.


        A reviewer may rule only on a conflict, or on a row that a reviewer has settled.'
      operationId: settle_row
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RowLabel'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Label'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/images/{digest}:
    get:
      tags:
      - datasets
      summary: Get Image
      description: Get a stored image, by the address in a row's values, in a format that browsers show.
      operationId: get_image
      parameters:
      - name: digest
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Digest
      - name: size
        in: query
        required: false
        schema:
          anyOf:
          - type: integer
            maximum: 10000
            minimum: 16
          - type: 'null'
          description: The most pixels on the longer side.
          title: Size
        description: The most pixels on the longer side.
      responses:
        '200':
          description: Successful Response
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            image/gif:
              schema:
                type: string
                format: binary
            image/webp:
              schema:
                type: string
                format: binary
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/datasets:
    post:
      tags:
      - datasets
      summary: Create Dataset
      description: Upload a table. `notes` says what was assumed while reading it.
      operationId: create_dataset
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          description: Any unique text. The same call under the same key creates nothing twice.
          title: Idempotency-Key
        description: Any unique text. The same call under the same key creates nothing twice.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DatasetForm'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - datasets
      summary: List Datasets
      description: List the datasets, oldest first.
      operationId: list_datasets
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Dataset_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/datasets/{dataset_id}:
    get:
      tags:
      - datasets
      summary: Get Dataset
      description: Read a dataset's columns, classes and notes, and how many rows are embedded.
      operationId: get_dataset
      parameters:
      - name: dataset_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Dataset Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - datasets
      summary: Delete Dataset
      description: Delete a dataset and its studies for good. One with sessions needs `force`.
      operationId: delete_dataset
      parameters:
      - name: dataset_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Dataset Id
      - name: force
        in: query
        required: false
        schema:
          type: boolean
          description: Delete its sessions too.
          default: false
          title: Force
        description: Delete its sessions too.
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/datasets/{dataset_id}/rows:
    get:
      tags:
      - datasets
      summary: List Rows
      description: List or search the rows in file order, with the labels of the file.
      operationId: list_rows
      parameters:
      - name: dataset_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Dataset Id
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 500
          pattern: ^[^\x00]*$
          description: Only rows with this text in their id, their label or a shown cell. Case is ignored,
            and so are spaces, `_` and `-` between letters.
          default: ''
          title: Search
        description: Only rows with this text in their id, their label or a shown cell. Case is ignored,
          and so are spaces, `_` and `-` between letters.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Row_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    post:
      tags:
      - datasets
      summary: Add Rows
      description: Append rows with the same columns. The dataset's sessions take them up at once.
      operationId: add_rows
      parameters:
      - name: dataset_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Dataset Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          description: Any unique text. The same call under the same key creates nothing twice.
          title: Idempotency-Key
        description: Any unique text. The same call under the same key creates nothing twice.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RowsForm'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/datasets/{dataset_id}/clone:
    post:
      tags:
      - datasets
      summary: Clone Dataset
      description: Store the same rows as a new dataset, with a pretrained model. It has no sessions.
      operationId: clone_dataset
      parameters:
      - name: dataset_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Dataset Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          description: Any unique text. The same call under the same key creates nothing twice.
          title: Idempotency-Key
        description: Any unique text. The same call under the same key creates nothing twice.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClone'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/demos:
    get:
      tags:
      - datasets
      summary: List Demos
      description: List the tables that come with Askance.
      operationId: list_demos
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Demo_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/demos/{name}:
    post:
      tags:
      - datasets
      summary: Load Demo
      description: Get a demo as a dataset, which is stored on first use.
      operationId: load_demo
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Name
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions:
    post:
      tags:
      - sessions
      summary: Create Session
      description: Start an active learner on a dataset. The reply has every setting as resolved.
      operationId: create_session
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          description: Any unique text. The same call under the same key creates nothing twice.
          title: Idempotency-Key
        description: Any unique text. The same call under the same key creates nothing twice.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSession'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - sessions
      summary: List Sessions
      description: List people's sessions, oldest first, or with `study_id` the runs of a study.
      operationId: list_sessions
      parameters:
      - name: dataset_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: Only items that have this.
          title: Dataset Id
        description: Only items that have this.
      - name: study_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: Only items that have this.
          title: Study Id
        description: Only items that have this.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Session_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}:
    get:
      tags:
      - sessions
      summary: Get Session
      description: Read a session's settings.
      operationId: get_session
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    patch:
      tags:
      - sessions
      summary: Change Session
      description: Pause or resume, change the budget or the instructions, or edit and merge classes.
      operationId: change_session
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionChange'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - sessions
      summary: Delete Session
      description: Delete a session for good, with its answers and its annotators' keys.
      operationId: delete_session
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/progress:
    get:
      tags:
      - sessions
      summary: Get Progress
      description: Count the rows, labels and answers.
      operationId: get_progress
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Progress'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/blind-round:
    post:
      tags:
      - sessions
      summary: Order Blind Round
      description: Ask the next `count` queries blind, as far as the rows kept for that go.
      operationId: order_blind_round
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BlindRound'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Progress'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/rows:
    get:
      tags:
      - sessions
      summary: List Session Rows
      description: List or search the rows in file order, with the session's labels.
      operationId: list_session_rows
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 500
          pattern: ^[^\x00]*$
          description: Only rows with this text in their id, their label or a shown cell. Case is ignored,
            and so are spaces, `_` and `-` between letters.
          default: ''
          title: Search
        description: Only rows with this text in their id, their label or a shown cell. Case is ignored,
          and so are spaces, `_` and `-` between letters.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_SessionRow_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/queue:
    delete:
      tags:
      - sessions
      summary: Clear Queue
      description: Take back the rows that were chosen for an annotator with `row_ids` and are not answered.
      operationId: clear_queue
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: annotator
        in: query
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Annotator
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/history:
    get:
      tags:
      - sessions
      summary: List History
      description: List every event in order. To poll, send the last `position` seen as `cursor`.
      operationId: list_history
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Event_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/studies/read-answers:
    post:
      tags:
      - studies
      summary: Read Answers
      description: Read a file into a study's `recorded_answers`, and list its people. Nothing is stored.
      operationId: read_answers
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AnswersForm'
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnswerFile'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/studies:
    post:
      tags:
      - studies
      summary: Create Study
      description: Queue runs of oracles on a fully labelled dataset. A worker picks them up.
      operationId: create_study
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          description: Any unique text. The same call under the same key creates nothing twice.
          title: Idempotency-Key
        description: Any unique text. The same call under the same key creates nothing twice.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewStudy'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Study'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - studies
      summary: List Studies
      description: List studies, oldest first.
      operationId: list_studies
      parameters:
      - name: dataset_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: Only items that have this.
          title: Dataset Id
        description: Only items that have this.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Study_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/studies/{study_id}:
    get:
      tags:
      - studies
      summary: Get Study
      description: Read a study's status and progress, and its results once it is done.
      operationId: get_study
      parameters:
      - name: study_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Study Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Study'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - studies
      summary: Delete Study
      description: Delete a study for good, with the sessions of its runs.
      operationId: delete_study
      parameters:
      - name: study_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Study Id
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/studies/{study_id}/cancel:
    post:
      tags:
      - studies
      summary: Cancel Study
      description: Stop a study that is queued or running. Its finished runs stay.
      operationId: cancel_study
      parameters:
      - name: study_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Study Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Study'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/studies/{study_id}/report:
    get:
      tags:
      - studies
      summary: Get Study Report
      description: 'Get a finished study''s report: one self-contained page, a table, or all of its data.'
      operationId: get_study_report
      parameters:
      - name: study_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Study Id
      - name: format
        in: query
        required: false
        schema:
          enum:
          - html
          - csv
          - json
          type: string
          default: html
          title: Format
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
            text/html:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/studies/{study_id}/runs:
    get:
      tags:
      - studies
      summary: List Study Runs
      description: List the runs that have finished, each with its session and its scores.
      operationId: list_study_runs
      parameters:
      - name: study_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Study Id
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Run_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/studies/{study_id}/answers:
    get:
      tags:
      - studies
      summary: Export Study Answers
      description: Download the answers of finished runs, each with its suggestion and the truth.
      operationId: export_study_answers
      parameters:
      - name: study_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Study Id
      - name: run
        in: query
        required: false
        schema:
          anyOf:
          - type: integer
            minimum: 0
            exclusiveMaximum: 20000
          - type: 'null'
          description: One run's number; by default all.
          title: Run
        description: One run's number; by default all.
      responses:
        '200':
          description: Successful Response
          content:
            text/csv:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/labels:
    get:
      tags:
      - labels
      summary: List Labels
      description: 'List the label of each labelled row. Take labels from here only: a query may be a
        check.'
      operationId: list_labels
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: format
        in: query
        required: false
        schema:
          enum:
          - json
          - csv
          type: string
          description: A CSV is whole.
          default: json
          title: Format
        description: A CSV is whole.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Label_'
            text/csv:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    post:
      tags:
      - labels
      summary: Import Labels
      description: Import labels made elsewhere, all or none. The same import twice is one import.
      operationId: import_labels
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LabelImport'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Imported'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/notes:
    get:
      tags:
      - labels
      summary: List Notes
      description: List the notes on answers and skips, oldest first.
      operationId: list_notes
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Note_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/agreement:
    get:
      tags:
      - labels
      summary: Get Agreement
      description: Measure how well annotators agree on the rows that they share.
      operationId: get_agreement
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agreement'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/export:
    get:
      tags:
      - labels
      summary: Export Table
      description: Download the whole table with each row's label, source, annotator and prediction.
      operationId: export_table
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: format
        in: query
        required: false
        schema:
          enum:
          - csv
          - xlsx
          - jsonl
          - parquet
          type: string
          default: csv
          title: Format
      - name: wait
        in: query
        required: false
        schema:
          type: boolean
          description: Wait for embeddings, to predict from.
          default: true
          title: Wait
        description: Wait for embeddings, to predict from.
      responses:
        '200':
          description: Successful Response
          content:
            text/csv:
              schema:
                type: string
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                type: string
                format: binary
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/suggestions:
    post:
      tags:
      - labels
      summary: Send Suggestions
      description: Give the session another model's labels to learn from. People are still asked those
        rows.
      operationId: send_suggestions
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SuggestionBatch'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuggestionsTaken'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - labels
      summary: Get Suggestions
      description: Measure the other model against blind answers, overall and by class.
      operationId: get_suggestions
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuggestionReport'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/curve:
    get:
      tags:
      - results
      summary: Get Curve
      description: Get accuracy against the number of answers. `basis` says what it is measured on.
      operationId: get_curve
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: format
        in: query
        required: false
        schema:
          enum:
          - json
          - csv
          - svg
          type: string
          default: json
          title: Format
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Curve'
            text/csv:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
                format: binary
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/confusion:
    get:
      tags:
      - results
      summary: Get Confusion
      description: Get the confusion matrix, with precision and recall for each class.
      operationId: get_confusion
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Confusion'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/groups:
    get:
      tags:
      - results
      summary: Get Groups
      description: Get the accuracy and the share of queries for each value of the `group_column`.
      operationId: get_groups
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Groups'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/certificate:
    get:
      tags:
      - results
      summary: Get Certificate
      description: 'Get how the session stands against its `goal`: the bound, and the answers still needed.'
      operationId: get_certificate
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Certificate'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/report:
    get:
      tags:
      - results
      summary: Get Session Report
      description: 'Get the session''s report: one page that loads nothing else, and holds no row''s cells.'
      operationId: get_session_report
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            text/html:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/review:
    get:
      tags:
      - results
      summary: Get Review
      description: Get what a review of the file's labels has found, and whether to go on.
      operationId: get_review
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/review/sample:
    post:
      tags:
      - results
      summary: Order Review Sample
      description: Have `count` unread labels drawn by lot and read blind, to measure the mistakes left.
      operationId: order_review_sample
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SampleOrder'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/predict:
    post:
      tags:
      - results
      summary: Predict Rows
      description: Classify rows with the model as it is after the latest label.
      operationId: predict_rows
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rows'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Predictions'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/model:
    get:
      tags:
      - results
      summary: Export Model
      description: Download a model that predicts from raw rows with scikit-learn and skops alone.
      operationId: export_model
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      responses:
        '200':
          description: Successful Response
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/annotators:
    get:
      tags:
      - guard
      summary: List Annotators
      description: Give the guard's verdict on each annotator, with its grounds.
      operationId: list_annotators
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AnnotatorReport_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/hold:
    post:
      tags:
      - guard
      summary: Hold Annotator
      description: Give an annotator no more queries until they are released.
      operationId: hold_annotator
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnnotatorRef'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnnotatorReport'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/release:
    post:
      tags:
      - guard
      summary: Release Annotator
      description: Let a held or blind annotator work as before. The guard judges them afresh.
      operationId: release_annotator
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnnotatorRef'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnnotatorReport'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/repairs:
    get:
      tags:
      - guard
      summary: List Repairs
      description: List the repairs, oldest first.
      operationId: list_repairs
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Repair_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    post:
      tags:
      - guard
      summary: Repair Labels
      description: 'Mark an annotator''s labels as suspect: since the onset if flagged, and otherwise
        all.'
      operationId: repair_labels
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RepairRequest'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Repair'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sessions/{session_id}/repairs/{repair_id}/undo:
    post:
      tags:
      - guard
      summary: Undo Repair
      description: Lift the marks, and release the annotator if the guard restrained them.
      operationId: undo_repair
      parameters:
      - name: session_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Session Id
      - name: repair_id
        in: path
        required: true
        schema:
          type: integer
          title: Repair Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Only say what would change.
          default: false
          title: Dry Run
        description: Only say what would change.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Repair'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/audits:
    post:
      tags:
      - guard
      summary: Audit Log
      description: 'Judge a log of answers from any tool: its people, and the best label for each row.'
      operationId: audit_log
      parameters:
      - name: format
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - csv
            - xlsx
            - jsonl
            - parquet
            type: string
          - type: 'null'
          description: Send only the rows, as a file of this format.
          title: Format
        description: Send only the rows, as a file of this format.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AuditForm'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
            text/csv:
              schema:
                type: string
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
            application/x-ndjson:
              schema:
                type: string
                format: binary
            application/vnd.apache.parquet:
              schema:
                type: string
                format: binary
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/keys:
    post:
      tags:
      - keys
      summary: Create Key
      description: Make a key. An annotator's or a reviewer's comes with their invitation link.
      operationId: create_key
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          description: Any unique text. The same call under the same key creates nothing twice.
          title: Idempotency-Key
        description: Any unique text. The same call under the same key creates nothing twice.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewKey'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedKey'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - keys
      summary: List Keys
      description: List the stored keys, without their secrets.
      operationId: list_keys
      parameters:
      - name: session_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: Only items that have this.
          title: Session Id
        description: Only items that have this.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Key_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/keys/{key_id}:
    get:
      tags:
      - keys
      summary: Get Key
      description: Read whose a key is.
      operationId: get_key
      parameters:
      - name: key_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Key Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Key'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - keys
      summary: Revoke Key
      description: Revoke a key at once. The answers given with it stay.
      operationId: revoke_key
      parameters:
      - name: key_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Key Id
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/webhooks:
    post:
      tags:
      - webhooks
      summary: Create Webhook
      description: Have news posted to an address, signed to the Standard Webhooks scheme.
      operationId: create_webhook
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          description: Any unique text. The same call under the same key creates nothing twice.
          title: Idempotency-Key
        description: Any unique text. The same call under the same key creates nothing twice.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedWebhook'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - webhooks
      summary: List Webhooks
      description: List the webhooks, without their secrets.
      operationId: list_webhooks
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Webhook_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/webhooks/{webhook_id}:
    get:
      tags:
      - webhooks
      summary: Get Webhook
      description: Read where a webhook posts, and what.
      operationId: get_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Webhook Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - webhooks
      summary: Delete Webhook
      description: Delete a webhook, with its log and whatever it has not yet delivered.
      operationId: delete_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Webhook Id
      responses:
        '204':
          description: Successful Response
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/webhooks/{webhook_id}/deliveries:
    get:
      tags:
      - webhooks
      summary: List Deliveries
      description: 'Read the log: each message, oldest first, with every attempt to deliver it.'
      operationId: list_deliveries
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Webhook Id
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - pending
            - delivered
            - failed
            type: string
          - type: 'null'
          description: Only deliveries in this state.
          title: Status
        description: Only deliveries in this state.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Delivery_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/webhooks/{webhook_id}/deliveries/{delivery_id}/retry:
    post:
      tags:
      - webhooks
      summary: Retry Delivery
      description: Give a failed delivery one more attempt.
      operationId: retry_delivery
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Webhook Id
      - name: delivery_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[^\x00]*$
          title: Delivery Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/plugins:
    get:
      tags:
      - plugins
      summary: List Plugins
      description: List the models, strategies, encoders and oracles that this service has.
      operationId: list_plugins
      parameters:
      - name: kind
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - model
            - strategy
            - encoder
            - oracle
            type: string
          - type: 'null'
          title: Kind
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Plugin_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/pretrained-models:
    get:
      tags:
      - datasets
      summary: List Pretrained Models
      description: List a text and an image model to name at an upload, and what each would download.
      operationId: list_pretrained_models
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most items.
          default: 1000
          title: Limit
        description: The most items.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[^\x00]*$
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PretrainedModel_'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /v1/sign-in:
    post:
      tags:
      - keys
      summary: Sign In
      description: Exchange the token of a sign-in link, sent as the key, for an owner key. It works once.
      operationId: sign_in
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedKey'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidInput'
        '424':
          $ref: '#/components/responses/PluginFailed'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /health:
    get:
      tags:
      - health
      summary: Get Health
      description: Say that the process is serving.
      operationId: get_health
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /ready:
    get:
      tags:
      - health
      summary: Get Readiness
      description: Say that the database answers too; 503 while it does not.
      operationId: get_readiness
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          $ref: '#/components/responses/Unavailable'
  /metrics:
    get:
      tags:
      - health
      summary: Get Metrics
      description: Get this process's metrics in the Prometheus format.
      operationId: get_metrics
      responses:
        '200':
          description: Successful Response
          content:
            text/plain:
              schema:
                type: string
components:
  schemas:
    Agreement:
      properties:
        rows:
          type: integer
          title: Rows
        level:
          type: string
          enum:
          - nominal
          - ordinal
          title: Level
          description: '`ordinal` where the classes are ordered: a near miss then counts for less than
            a far one.'
        agreement:
          anyOf:
          - type: number
          - type: 'null'
          title: Agreement
        alpha:
          anyOf:
          - type: number
          - type: 'null'
          title: Alpha
          description: Krippendorff's alpha, at that level.
        pairs:
          items:
            $ref: '#/components/schemas/Pair'
          type: array
          title: Pairs
      type: object
      required:
      - rows
      - level
      - agreement
      - alpha
      - pairs
      title: Agreement
      description: Agreement on the rows with more than one answer; null where there are none.
    AnnotatorRef:
      properties:
        annotator:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Annotator
      additionalProperties: false
      type: object
      required:
      - annotator
      title: AnnotatorRef
      description: Names one annotator of a session.
    AnnotatorReport:
      properties:
        annotator:
          type: string
          title: Annotator
        answers:
          type: integer
          title: Answers
          description: Checks included.
        checks:
          type: integer
          title: Checks
        verdict:
          type: string
          enum:
          - too_little_evidence
          - no_sign
          - flagged
          title: Verdict
          description: '`no_sign` means that no bias has shown so far. It does not clear anyone.'
        diagnosis:
          anyOf:
          - type: string
            enum:
            - follows_suggestions
            - rejects_suggestions
            - answers_at_random
            - leans_severe
            - inaccurate
          - type: 'null'
          title: Diagnosis
          description: What is wrong; null unless flagged.
        onset:
          anyOf:
          - type: integer
          - type: 'null'
          title: Onset
          description: How many answers they likely gave before the trouble began; null unless flagged.
        flagged_at:
          anyOf:
          - type: integer
          - type: 'null'
          title: Flagged At
          description: How many answers they had given at the alarm.
        standing:
          type: string
          enum:
          - active
          - blind
          - held
          title: Standing
          description: '`blind`: they get no suggestions. `held`: they get no queries.'
          default: active
        explanation:
          type: string
          title: Explanation
          description: The verdict and its grounds, in plain words.
          default: ''
        biases:
          items:
            type: string
          type: array
          title: Biases
          description: The simulated oracles whose answers would look like these.
          default: []
          examples:
          - - herding
        check_accuracy:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: The share of checks on which they gave the trusted label, or their colleagues'.
        check_bar:
          anyOf:
          - type: number
          - type: 'null'
          title: Check Bar
          description: The share of those checks that they needed to get right.
        imported:
          type: integer
          title: Imported
          description: How many labels were imported under their name.
          default: 0
        follows_wrong:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: The share of wrong suggestions on checks that they agreed with.
        follows_drawn:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: The share of suggestions drawn by lot that they agreed with; unswayed, half at
            most.
        agreement:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: The share of all suggestions that they agreed with.
        evidence:
          items:
            $ref: '#/components/schemas/EvidencePoint'
          type: array
          title: Evidence
          description: The evidence over time, thinned to at most 200 points.
          default: []
      type: object
      required:
      - annotator
      - answers
      - checks
      - verdict
      - diagnosis
      - onset
      - flagged_at
      - standing
      - explanation
      - biases
      - check_accuracy
      - check_bar
      - imported
      - follows_wrong
      - follows_drawn
      - agreement
      - evidence
      title: AnnotatorReport
      description: What the guard knows about one annotator.
    Answer:
      properties:
        agree:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Agree
          description: False with no label is the first of two steps.
        label:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Label
        skip:
          type: boolean
          title: Skip
          default: false
        next:
          type: boolean
          title: Next
          description: Also return this annotator's next query.
          default: false
        seconds:
          anyOf:
          - type: number
            minimum: 0.0
          - type: 'null'
          title: Seconds
          description: How long the annotator took.
        note:
          anyOf:
          - type: string
            maxLength: 100000
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Note
        annotator:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Annotator
          description: 'Owner keys only: who answered, if not the holder of the lease.'
        suggestion_hidden:
          type: boolean
          title: Suggestion Hidden
          description: 'Owner keys only: the annotator was not shown the suggestion.'
          default: false
      additionalProperties: false
      type: object
      title: Answer
      description: Agreement, a correction, or a pass.
      examples:
      - agree: true
        next: true
      - agree: false
        label: benign
    AnswerFile:
      properties:
        answers:
          items:
            $ref: '#/components/schemas/RecordedAnswer'
          type: array
          title: Answers
          description: To be sent as a study's `recorded_answers`.
        people:
          items:
            $ref: '#/components/schemas/RecordedPerson'
          type: array
          title: People
          description: The busiest first.
        notes:
          items:
            type: string
          type: array
          title: Notes
          description: What was left out or assumed.
      type: object
      required:
      - answers
      - people
      - notes
      title: AnswerFile
      description: A file of answers, as it was read.
    AnswersForm:
      properties:
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
          description: A table with the columns `row_id`, `annotator` and `answer`.
        dataset_id:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Dataset Id
      additionalProperties: false
      type: object
      required:
      - file
      - dataset_id
      title: AnswersForm
      description: A file of real people's answers, and the dataset that they are about.
    Ask:
      properties:
        annotator:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Annotator
          description: Who will answer. An annotator's key already says.
        count:
          type: integer
          maximum: 1000.0
          minimum: 1.0
          title: Count
          description: How many to return, their open queries included.
          default: 1
        row_ids:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 1000
            minItems: 1
          - type: 'null'
          title: Row Ids
          description: 'Owner keys only: ask the annotator these rows next, labelled or not. The reply
            has a

            query for each, whatever `count` is. If one cannot be asked, none is.'
      additionalProperties: false
      type: object
      title: Ask
      description: A request for queries.
      examples:
      - annotator: reader-1
    Attempt:
      properties:
        at:
          type: string
          format: date-time
          title: At
        status:
          anyOf:
          - type: integer
          - type: 'null'
          title: Status
          description: The receiver's HTTP status, if it replied.
        error:
          anyOf:
          - type: string
          - type: 'null'
          title: Error
          description: Why it failed; null if it succeeded.
        paused_until:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Paused Until
          description: If the reply asked the whole webhook to slow down, when sending may go on.
      type: object
      required:
      - at
      - status
      - error
      - paused_until
      title: Attempt
      description: One try at a delivery.
    Audit:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AnnotatorReport'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
        people:
          items:
            $ref: '#/components/schemas/PersonStanding'
          type: array
          title: People
          description: Best first.
        reference:
          anyOf:
          - type: string
            enum:
            - truth
            - colleagues
            - both
          - type: 'null'
          title: Reference
          description: 'What answers were compared with: the truth or else, on a row without one, the
            likeliest

            label going by colleagues alone. Agreement with colleagues is not accuracy.'
        rows:
          items:
            $ref: '#/components/schemas/AuditedRow'
          type: array
          title: Rows
          description: In the file's order. Empty if the log has no row ids.
        check_again:
          items:
            type: string
          type: array
          title: Check Again
          description: The ids of the rows with a `doubt`, most worthwhile first.
        columns:
          additionalProperties:
            type: string
          type: object
          title: Columns
          description: The file's column that was read as `annotator`, as `answer`, and so on.
        notes:
          items:
            type: string
          type: array
          title: Notes
          description: What was assumed, and what could not be judged.
      type: object
      required:
      - items
      - next_cursor
      - people
      - reference
      - rows
      - check_again
      - columns
      - notes
      title: Audit
      description: The findings on a log. `items` has the guard's verdict on each annotator.
    AuditForm:
      properties:
        tolerance:
          anyOf:
          - type: number
            exclusiveMaximum: 1.0
            minimum: 0.001
          - type: 'null'
          title: Tolerance
          description: 'A fixed limit on the chance of erring on a trusted row. Without one, people are
            judged

            against their colleagues, chance and their own earlier work.'
        alpha:
          type: number
          exclusiveMaximum: 1.0
          minimum: 1.0e-12
          title: Alpha
          description: The most that an acceptable annotator risks of ever being flagged.
          default: 0.05
        classes:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          maxItems: 1000
          title: Classes
          description: Every class, from least to most severe. Without it, no lean to severity is diagnosed.
          default: []
        annotator_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Annotator Column
        answer_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Answer Column
          description: In a Label Studio export, the name of the question.
        row_id_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Row Id Column
        truth_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Truth Column
        suggestion_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Suggestion Column
        order_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Order Column
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
          description: 'A Label Studio export, or a table with a line for each answer: `annotator`, `answer`,
            and

            any of `row_id`, `truth`, `suggestion` and `order`.'
      additionalProperties: false
      type: object
      required:
      - file
      title: AuditForm
      description: A log of answers, and how to judge it.
    AuditedRow:
      properties:
        row_id:
          type: string
          title: Row Id
        label:
          type: string
          title: Label
        probability:
          type: number
          title: Probability
          description: Fitted, and 1 for a truth. It ranks rows well, but runs too high to count errors
            with.
        disputed:
          type: boolean
          title: Disputed
          description: Whether some answer differs from the label.
        source:
          type: string
          enum:
          - truth
          - answers
          title: Source
        answers:
          type: integer
          title: Answers
          description: How many people answered the row.
        agreeing:
          type: integer
          title: Agreeing
          description: How many of them gave the label.
        runner_up:
          anyOf:
          - type: string
          - type: 'null'
          title: Runner Up
          description: The likeliest of the other answers.
        doubt:
          anyOf:
          - type: string
            enum:
            - truth_contradicted
            - only_flagged
            - answers_differ
            - little_support
          - type: 'null'
          title: Doubt
          description: Why the row is worth checking again; null if it is not.
      type: object
      required:
      - row_id
      - label
      - probability
      - disputed
      - source
      - answers
      - agreeing
      - runner_up
      - doubt
      title: AuditedRow
      description: A row's best label.
    Band:
      properties:
        arm:
          type: integer
          title: Arm
        onset:
          anyOf:
          - type: integer
          - type: 'null'
          title: Onset
        answers:
          items:
            type: integer
          type: array
          title: Answers
        accuracy:
          items:
            type: number
          type: array
          title: Accuracy
        low:
          items:
            type: number
          type: array
          title: Low
        high:
          items:
            type: number
          type: array
          title: High
        matrix:
          items:
            items:
              type: number
            type: array
          type: array
          title: Matrix
          description: True class by row.
      type: object
      required:
      - arm
      - onset
      - answers
      - accuracy
      - low
      - high
      - matrix
      title: Band
      description: An arm's mean curve with its 95% band, and its mean confusion matrix.
    BlindRound:
      properties:
        count:
          type: integer
          maximum: 5000000.0
          minimum: 1.0
          title: Count
          examples:
          - 100
      additionalProperties: false
      type: object
      required:
      - count
      title: BlindRound
      description: An order for a run of blind queries, to firm up the curve's last point.
    BulkAnswers:
      properties:
        answers:
          items:
            $ref: '#/components/schemas/BulkItem'
          type: array
          maxItems: 1000
          title: Answers
      additionalProperties: false
      type: object
      required:
      - answers
      title: BulkAnswers
      description: Answers to queries of any sessions, stored in order with one commit.
    BulkItem:
      properties:
        agree:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Agree
          description: False with no label is the first of two steps.
        label:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Label
        skip:
          type: boolean
          title: Skip
          default: false
        next:
          type: boolean
          title: Next
          description: Also return this annotator's next query.
          default: false
        seconds:
          anyOf:
          - type: number
            minimum: 0.0
          - type: 'null'
          title: Seconds
          description: How long the annotator took.
        note:
          anyOf:
          - type: string
            maxLength: 100000
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Note
        annotator:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Annotator
          description: 'Owner keys only: who answered, if not the holder of the lease.'
        suggestion_hidden:
          type: boolean
          title: Suggestion Hidden
          description: 'Owner keys only: the annotator was not shown the suggestion.'
          default: false
        query_id:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Query Id
      additionalProperties: false
      type: object
      required:
      - query_id
      title: BulkItem
      description: An answer and the query it is for.
      examples:
      - agree: true
        query_id: se_8d1e04c7a2f95b36-0
    BulkResult:
      properties:
        receipt:
          anyOf:
          - $ref: '#/components/schemas/Receipt'
          - type: 'null'
        problem:
          anyOf:
          - $ref: '#/components/schemas/Problem'
          - type: 'null'
      type: object
      required:
      - receipt
      - problem
      title: BulkResult
      description: One item's receipt, or why it was refused. It has both if only its `next` failed.
    BulkResults:
      properties:
        results:
          items:
            $ref: '#/components/schemas/BulkResult'
          type: array
          title: Results
      type: object
      required:
      - results
      title: BulkResults
      description: A result for each answer, in the order sent.
    Catch:
      properties:
        annotator:
          type: string
          title: Annotator
        oracle:
          type: string
          title: Oracle
        biased:
          type: boolean
          title: Biased
        flagged:
          type: integer
          title: Flagged
          description: In how many runs.
        early:
          type: integer
          title: Early
          description: How many of those alarms came before the bias set in.
        held:
          type: integer
          title: Held
        median_delay:
          anyOf:
          - type: number
          - type: 'null'
          title: Median Delay
          description: Their own answers from the onset to the alarm, in the runs where it came after.
        diagnosis:
          anyOf:
          - type: string
            enum:
            - follows_suggestions
            - rejects_suggestions
            - answers_at_random
            - leans_severe
            - inaccurate
          - type: 'null'
          title: Diagnosis
          description: The commonest one.
        check_share:
          type: number
          title: Check Share
          description: The share of their answers that were checks.
      type: object
      required:
      - annotator
      - oracle
      - biased
      - flagged
      - early
      - held
      - median_delay
      - diagnosis
      - check_share
      title: Catch
      description: What the guard made of one oracle, over all seeds.
    Certificate:
      properties:
        state:
          type: string
          enum:
          - learning
          - auditing
          - met
          - out_of_reach
          title: State
        goal:
          $ref: '#/components/schemas/Goal'
        error_bound:
          anyOf:
          - type: number
          - type: 'null'
          title: Error Bound
          description: 'The most that the share of labels which differ from the `reference` can be. Null
            outside an

            audit, or if the goal has no `error`.'
        miss_bounds:
          additionalProperties:
            type: number
          type: object
          title: Miss Bounds
          description: Likewise for each class in the goal's `misses`. It is 1 until that part is met.
        confidence:
          type: number
          title: Confidence
        reference:
          type: string
          title: Reference
          description: What a label is compared with. It is people's reading, which is not the truth.
        readings:
          type: integer
          title: Readings
          description: 'How many blind answers make a row''s reference: 1, or the majority of 3.'
        readers:
          items:
            type: string
          type: array
          title: Readers
          description: Whose answers the audit rests on.
        audited:
          type: integer
          title: Audited
          description: The rows that have a reference.
        differing:
          type: integer
          title: Differing
          description: Those whose label differed from it when the audit began.
        audits:
          type: integer
          title: Audits
          description: How many audits have begun. The confidence holds over all of them.
        disagreement:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: Of rows that were answered again blind, the share whose two answers differ.
        rows:
          type: integer
          title: Rows
        by_people:
          type: integer
          title: By People
          description: Rows whose label is an answer, came with the file or was imported, and their copies.
        by_model:
          type: integer
          title: By Model
          description: Rows with the model's label. Until the goal is met, those that would get it.
        answers:
          type: integer
          title: Answers
        answers_needed:
          anyOf:
          - type: integer
          - type: 'null'
          title: Answers Needed
          description: An estimate of how many more answers it will take. Null while it is too early to
            say.
        costs:
          items:
            $ref: '#/components/schemas/Cost'
          type: array
          title: Costs
          description: The same estimate for looser and tighter goals.
        obstacle:
          anyOf:
          - type: string
            enum:
            - disagreement
            - no_reader
            - unresolved
          - type: 'null'
          title: Obstacle
          description: Why it is `out_of_reach`.
        note:
          type: string
          title: Note
          description: Where the session stands, and what would help, in words.
      type: object
      required:
      - state
      - goal
      - error_bound
      - miss_bounds
      - confidence
      - reference
      - readings
      - readers
      - audited
      - differing
      - audits
      - disagreement
      - rows
      - by_people
      - by_model
      - answers
      - answers_needed
      - costs
      - obstacle
      - note
      title: Certificate
      description: How a session stands against its goal.
    ClassReliability:
      properties:
        label:
          type: string
          title: Label
        precision:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: Of the rows for which it was suggested, the share that have it.
        recall:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: Of the rows that have it, the share for which it was suggested.
        mistaken_for:
          anyOf:
          - type: string
          - type: 'null'
          title: Mistaken For
          description: The wrong class that was most often suggested for its rows.
      type: object
      required:
      - label
      - precision
      - recall
      - mistaken_for
      title: ClassReliability
      description: How the suggestions do on one class.
    ClassScore:
      properties:
        label:
          type: string
          title: Label
        precision:
          anyOf:
          - type: number
          - type: 'null'
          title: Precision
        recall:
          anyOf:
          - type: number
          - type: 'null'
          title: Recall
        support:
          type: integer
          title: Support
      type: object
      required:
      - label
      - precision
      - recall
      - support
      title: ClassScore
      description: How the model does on one class. A share with no cases is null.
    Column:
      properties:
        name:
          type: string
          title: Name
        type:
          type: string
          enum:
          - numeric
          - categorical
          - date
          - text
          - embedding
          - identifier
          - image
          title: Type
        use:
          type: string
          enum:
          - learn
          - show
          - ignore
          title: Use
          description: '`learn`: shown and learned from. `show`: only shown. `ignore`: only exported.'
          default: learn
        dimensions:
          anyOf:
          - type: integer
          - type: 'null'
          title: Dimensions
          description: How many numbers an embedding has; null for other types.
        encoder:
          anyOf:
          - type: string
          - type: 'null'
          title: Encoder
          description: The encoder that was chosen for it; null for the one that goes with its type.
        stored:
          type: boolean
          title: Stored
          description: Whether its images were uploaded. Each cell is then an address here, to GET with
            a key.
          default: false
        role:
          anyOf:
          - type: string
            enum:
            - suggestion
            - confidence
          - type: 'null'
          title: Role
          description: Whether it is the `suggestion_column` or the `confidence_column`. Its `use` is
            `ignore`.
        classes:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Classes
          description: 'In the `suggestion_column`: the values that look like classes. A session on a
            dataset with

            no labels starts from these, unless it names its own.'
      type: object
      required:
      - name
      - type
      - use
      - dimensions
      - encoder
      - stored
      - role
      - classes
      title: Column
      description: A column other than the id and the label.
    ColumnSpread:
      properties:
        name:
          type: string
          title: Name
        quantiles:
          items:
            type: number
          type: array
          title: Quantiles
          description: The minimum, every fifth percentile and the maximum.
      type: object
      required:
      - name
      - quantiles
      title: ColumnSpread
      description: Where the values of a numeric column lie.
    Confusion:
      properties:
        basis:
          type: string
          enum:
          - all_rows
          - holdout
          - blind_agreement
          title: Basis
        counts_training_rows:
          type: boolean
          title: Counts Training Rows
          default: false
        classes:
          items:
            type: string
          type: array
          title: Classes
        matrix:
          items:
            items:
              type: integer
            type: array
          type: array
          title: Matrix
          description: True class by row, predicted class by column.
          examples:
          - - - 48
              - 2
            - - 5
              - 21
        accuracy:
          anyOf:
          - type: number
          - type: 'null'
          title: Accuracy
        balanced_accuracy:
          anyOf:
          - type: number
          - type: 'null'
          title: Balanced Accuracy
        per_class:
          items:
            $ref: '#/components/schemas/ClassScore'
          type: array
          title: Per Class
      type: object
      required:
      - basis
      - counts_training_rows
      - classes
      - matrix
      - accuracy
      - balanced_accuracy
      - per_class
      title: Confusion
      description: Where the model is right and wrong.
    Cost:
      properties:
        error:
          type: number
          title: Error
        answers_needed:
          type: integer
          title: Answers Needed
      type: object
      required:
      - error
      - answers_needed
      title: Cost
      description: What another goal would take.
    Curve:
      properties:
        basis:
          type: string
          enum:
          - all_rows
          - holdout
          - blind_agreement
          title: Basis
          description: '`all_rows` uses the hidden labels of a fully labelled file. `blind_agreement`
            is agreement

            with answers given without a suggestion, not with the truth.'
        counts_training_rows:
          type: boolean
          title: Counts Training Rows
          description: Whether a model is scored on rows that it trained on, as only the preset `paper`
            does.
          default: false
        points:
          items:
            $ref: '#/components/schemas/Point'
          type: array
          title: Points
        advice:
          type: string
          enum:
          - go_on
          - stop
          - unsure
          title: Advice
          description: '`go_on` if doubling the labels should add over 2 points of accuracy, `stop` if
            less.'
          default: unsure
        expected_gain:
          anyOf:
          - type: number
          - type: 'null'
          title: Expected Gain
          description: 'What doubling the labels is expected to add to the accuracy: 0.02 is 2 points.'
        plateaued:
          type: boolean
          title: Plateaued
          description: Whether `advice` is `stop`.
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
          description: The advice in words. For `unsure`, it says what would settle it.
      type: object
      required:
      - basis
      - counts_training_rows
      - points
      - advice
      - expected_gain
      - plateaued
      - note
      title: Curve
      description: Accuracy against the number of answers.
    Dataset:
      properties:
        id:
          type: string
          title: Id
        name:
          type: string
          title: Name
        rows:
          type: integer
          title: Rows
        labelled:
          type: integer
          title: Labelled
          description: How many rows have a label in the file.
        classes:
          items:
            type: string
          type: array
          title: Classes
        columns:
          items:
            $ref: '#/components/schemas/Column'
          type: array
          title: Columns
        id_column:
          anyOf:
          - type: string
          - type: 'null'
          title: Id Column
        label_column:
          anyOf:
          - type: string
          - type: 'null'
          title: Label Column
        text_model:
          anyOf:
          - type: string
          - type: 'null'
          title: Text Model
          description: The sentence-embedding model for text columns; null means TF-IDF.
        text_model_revision:
          anyOf:
          - type: string
          - type: 'null'
          title: Text Model Revision
          description: The model's commit on the Hub, which embeds all of this dataset's texts.
        text_model_usage:
          anyOf:
          - $ref: '#/components/schemas/TextModelUsage'
          - type: 'null'
          description: Null with no text model, and where an earlier version stored it and the defaults
            hold.
        image_model:
          anyOf:
          - type: string
          - type: 'null'
          title: Image Model
        image_model_revision:
          anyOf:
          - type: string
          - type: 'null'
          title: Image Model Revision
        embedded:
          anyOf:
          - type: integer
          - type: 'null'
          title: Embedded
          description: How many rows the models have embedded so far; null if no column goes through one.
        embedding_error:
          anyOf:
          - type: string
          - type: 'null'
          title: Embedding Error
          description: Why the last try at embedding failed. It is tried again.
        notes:
          items:
            type: string
          type: array
          title: Notes
          description: What was assumed while reading the file.
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - name
      - rows
      - labelled
      - classes
      - columns
      - id_column
      - label_column
      - text_model
      - text_model_revision
      - text_model_usage
      - image_model
      - image_model_revision
      - embedded
      - embedding_error
      - notes
      - created_at
      title: Dataset
      description: A stored table.
    DatasetForm:
      properties:
        text_model:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Text Model
          description: A sentence-embedding model for text columns, in place of TF-IDF.
        image_model:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Image Model
          description: An image encoder in timm's format. Without one, images are shown but not learned
            from.
        label_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Label Column
          description: The column that holds known labels, by name or position from 1. Blank means unlabelled.
        id_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Id Column
          description: The column that names each row.
        suggestion_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Suggestion Column
          description: The column with another model's label for each row. Sessions learn from it, and
            still ask.
        confidence_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Confidence Column
          description: 'How sure that model is of each: from 0 to 1, or as a percentage.'
        ignore_columns:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Ignore Columns
          description: Columns that are neither shown nor learned from. Exports keep them.
          default: []
        show_columns:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Show Columns
          description: Columns that annotators see but the model does not learn from.
          default: []
        learn_columns:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Learn Columns
          description: Columns to learn from even though they look like ids or restate the label.
          default: []
        column_types:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Column Types
          description: Overrides of guessed types, each as `column:type`.
          default: []
          examples:
          - - postcode:categorical
        sheet:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Sheet
          description: The sheet of a workbook.
        encoding:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Encoding
          description: The text encoding, such as `cp1252`.
        separator:
          anyOf:
          - type: string
            enum:
            - comma
            - semicolon
            - tab
            - pipe
            - space
            - none
          - type: 'null'
          title: Separator
          description: What stands between the cells of a text file; `none` if each line is one cell.
        quotes:
          anyOf:
          - type: string
            enum:
            - wrap
            - text
          - type: 'null'
          title: Quotes
          description: Whether double quotes in a text file wrap cells, as in CSV, or are part of the
            text.
        decimal:
          anyOf:
          - type: string
            enum:
            - point
            - comma
          - type: 'null'
          title: Decimal
          description: The decimal mark. The other one then groups thousands.
        date_order:
          anyOf:
          - type: string
            enum:
            - dmy
            - mdy
          - type: 'null'
          title: Date Order
          description: Whether 01/02/2024 starts with the day or with the month.
        header_row:
          anyOf:
          - type: integer
            maximum: 1000.0
            minimum: 0.0
          - type: 'null'
          title: Header Row
          description: The line or row that names the columns, counted from 1; 0 if there is none.
        exact_labels:
          type: boolean
          title: Exact Labels
          description: 'Make every label a class as it is typed: `a` beside `A`, `NaN`, or a list.'
          default: false
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
          description: CSV, TSV, xlsx, JSON Lines, Parquet, or a zip of images.
        name:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Name
          description: The file's name by default.
        encoders:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Encoders
          description: Each as `column:encoder`, with an encoder that `GET /v1/plugins` lists.
          default: []
          examples:
          - - notes:tfidf
      additionalProperties: false
      type: object
      required:
      - file
      title: DatasetForm
      description: A file, how to read it, and what to call it.
    Delivery:
      properties:
        id:
          type: string
          title: Id
          description: Sent as `webhook-id`, the same on every attempt.
        message:
          $ref: '#/components/schemas/Message'
        status:
          type: string
          enum:
          - pending
          - delivered
          - failed
          title: Status
        attempts:
          items:
            $ref: '#/components/schemas/Attempt'
          type: array
          title: Attempts
        next_attempt_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Next Attempt At
      type: object
      required:
      - id
      - message
      - status
      - attempts
      - next_attempt_at
      title: Delivery
      description: One message to one webhook.
    Demo:
      properties:
        name:
          type: string
          title: Name
        description:
          type: string
          title: Description
        severity:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Severity
          description: Its classes from least to most severe, where they have such an order.
      type: object
      required:
      - name
      - description
      - severity
      title: Demo
      description: A table to try things on, which needs no download.
    Estimate:
      properties:
        value:
          type: number
          title: Value
        low:
          type: number
          title: Low
        high:
          type: number
          title: High
        count:
          type: integer
          title: Count
          description: How many cases it rests on.
      type: object
      required:
      - value
      - low
      - high
      - count
      title: Estimate
      description: A share with its 95% interval.
    Event:
      properties:
        position:
          type: integer
          title: Position
          description: Send this as `cursor` to get what came after.
        type:
          type: string
          title: Type
          examples:
          - answer
        at:
          type: string
          format: date-time
          title: At
        annotator:
          anyOf:
          - type: string
          - type: 'null'
          title: Annotator
        query_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Query Id
        row_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Row Id
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        details:
          additionalProperties: true
          type: object
          title: Details
          description: The rest, by type. Entries about a query have its `purpose` and `suggestion`.
      type: object
      required:
      - position
      - type
      - at
      - annotator
      - query_id
      - row_id
      - label
      - details
      title: Event
      description: One entry of a session's history.
    EvidencePoint:
      properties:
        answers:
          type: integer
          title: Answers
        evidence:
          type: number
          title: Evidence
          description: On a log scale where 0 or less is none, and 1 is the alarm.
      type: object
      required:
      - answers
      - evidence
      title: EvidencePoint
      description: The evidence against an annotator after some of their answers.
    Goal:
      properties:
        error:
          anyOf:
          - type: number
            exclusiveMaximum: 1.0
            minimum: 0.0001
          - type: 'null'
          title: Error
          description: 'The share of all rows that may be wrong: 0.05 is 5%.'
        misses:
          patternProperties:
            ^[^\x00]*$:
              type: number
              exclusiveMaximum: 1.0
              minimum: 0.0001
          propertyNames:
            maxLength: 500
            minLength: 1
          type: object
          maxProperties: 20
          title: Misses
          description: 'By class, the share of its rows that may get another label: 0.05 finds 95% of
            them.'
          default: {}
        confidence:
          type: number
          maximum: 0.999999
          minimum: 0.5
          title: Confidence
          description: The least chance that a session never gives a wrong certificate.
          default: 0.95
      additionalProperties: false
      type: object
      title: Goal
      description: Label the whole table, with at most so many of its labels wrong.
      examples:
      - error: 0.05
    Group:
      properties:
        group:
          anyOf:
          - type: string
          - type: 'null'
          title: Group
        rows:
          type: integer
          title: Rows
        share_of_rows:
          type: number
          title: Share Of Rows
        answers:
          type: integer
          title: Answers
        share_of_queries:
          anyOf:
          - type: number
          - type: 'null'
          title: Share Of Queries
        accuracy:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
      type: object
      required:
      - group
      - rows
      - share_of_rows
      - answers
      - share_of_queries
      - accuracy
      title: Group
      description: One value of the session's `group_column`.
    Groups:
      properties:
        basis:
          type: string
          enum:
          - all_rows
          - holdout
          - blind_agreement
          title: Basis
        column:
          type: string
          title: Column
        groups:
          items:
            $ref: '#/components/schemas/Group'
          type: array
          title: Groups
      type: object
      required:
      - basis
      - column
      - groups
      title: Groups
      description: Whether the model serves, and asks about, some groups more than others.
    GuardSettings:
      properties:
        tolerance:
          anyOf:
          - type: number
            exclusiveMaximum: 1.0
            minimum: 0.001
          - type: 'null'
          title: Tolerance
          description: 'A fixed limit on the chance of erring on a trusted row. Without one, people are
            judged

            against their colleagues, chance and their own earlier work.'
        alpha:
          type: number
          exclusiveMaximum: 1.0
          minimum: 1.0e-12
          title: Alpha
          description: The most that an acceptable annotator risks of ever being flagged.
          default: 0.05
        on_flag:
          type: string
          enum:
          - auto
          - hold
          - blind
          - report
          title: On Flag
          description: '`hold`: no more queries until released. `blind`: no more suggestions. `report`:
            only tell

            the owner. `auto`: hold someone who does harm while others can take over.'
          default: auto
        wrong_suggestions:
          type: boolean
          title: Wrong Suggestions
          description: Whether a suggestion may be wrong on purpose.
          default: true
      additionalProperties: false
      type: object
      title: GuardSettings
      description: How strict the guard is, and what it does at an alarm.
    Guide:
      properties:
        version:
          type: integer
          title: Version
          description: Rises when the name, the instructions, the classes or their definitions change.
        name:
          type: string
          title: Name
        instructions:
          type: string
          title: Instructions
        classes:
          items:
            type: string
          type: array
          title: Classes
        definitions:
          additionalProperties:
            type: string
          type: object
          title: Definitions
        notice:
          anyOf:
          - type: string
          - type: 'null'
          title: Notice
          description: What they must be told about checks.
        columns:
          items:
            $ref: '#/components/schemas/Column'
          type: array
          title: Columns
          description: The columns to show. An identifier that would give something away is left out.
        spreads:
          items:
            $ref: '#/components/schemas/ColumnSpread'
          type: array
          title: Spreads
      type: object
      required:
      - version
      - name
      - instructions
      - classes
      - definitions
      - notice
      - columns
      - spreads
      title: Guide
      description: What an annotator needs to know before they start.
    Health:
      properties:
        status:
          type: string
          const: ok
          title: Status
          default: ok
        version:
          type: string
          title: Version
          default: 0.1.0
      type: object
      required:
      - status
      - version
      title: Health
      description: The service is up.
    Identity:
      properties:
        role:
          type: string
          enum:
          - owner
          - annotator
          - reviewer
          title: Role
        session_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Session Id
        annotator:
          anyOf:
          - type: string
          - type: 'null'
          title: Annotator
      type: object
      required:
      - role
      - session_id
      - annotator
      title: Identity
      description: Whose key a call was made with.
    Imported:
      properties:
        imported:
          type: integer
          title: Imported
        unchanged:
          type: integer
          title: Unchanged
          description: Labels that this annotator had already given.
      type: object
      required:
      - imported
      - unchanged
      title: Imported
      description: What an import did.
    IssuedKey:
      properties:
        role:
          type: string
          enum:
          - owner
          - annotator
          - reviewer
          title: Role
        session_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Session Id
        annotator:
          anyOf:
          - type: string
          - type: 'null'
          title: Annotator
        id:
          type: string
          title: Id
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        created_at:
          type: string
          format: date-time
          title: Created At
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
        key:
          type: string
          title: Key
        link:
          type: string
          title: Link
          description: 'Opens the pages with this key: for an annotator or a reviewer, their invitation.'
      type: object
      required:
      - role
      - session_id
      - annotator
      - id
      - name
      - created_at
      - expires_at
      - key
      - link
      title: IssuedKey
      description: A new key. Only its hash is stored, so the secret cannot be read again.
    IssuedWebhook:
      properties:
        id:
          type: string
          title: Id
        url:
          type: string
          title: Url
        events:
          items:
            type: string
            enum:
            - answer.recorded
            - answer.revised
            - answer.undone
            - annotator.flagged
            - session.finished
            - study.finished
          type: array
          title: Events
        session_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Session Id
        created_at:
          type: string
          format: date-time
          title: Created At
        paused_until:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Paused Until
          description: Nothing is sent before this moment, because the receiver asked for a rest.
        disabled_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Disabled At
          description: When the receiver replied 410. Nothing is sent until a failed delivery is retried.
        secret:
          type: string
          title: Secret
          description: Verifies signatures, with any Standard Webhooks library.
      type: object
      required:
      - id
      - url
      - events
      - session_id
      - created_at
      - paused_until
      - disabled_at
      - secret
      title: IssuedWebhook
      description: A new webhook. No other call returns its secret.
    Key:
      properties:
        role:
          type: string
          enum:
          - owner
          - annotator
          - reviewer
          title: Role
        session_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Session Id
        annotator:
          anyOf:
          - type: string
          - type: 'null'
          title: Annotator
        id:
          type: string
          title: Id
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        created_at:
          type: string
          format: date-time
          title: Created At
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
      type: object
      required:
      - role
      - session_id
      - annotator
      - id
      - name
      - created_at
      - expires_at
      title: Key
      description: A stored key, without its secret.
    Label:
      properties:
        row_id:
          type: string
          title: Row Id
        label:
          type: string
          title: Label
        source:
          type: string
          enum:
          - initial
          - holdout
          - answer
          - imported
          - settled
          - copy
          - model
          title: Source
        annotator:
          anyOf:
          - type: string
          - type: 'null'
          title: Annotator
        suspect:
          type: boolean
          title: Suspect
          description: Given by an annotator while the guard believes they were biased.
        disputed:
          type: boolean
          title: Disputed
          description: The row's answers differ, or differ from the file's label, and nobody has settled
            it.
        probability:
          anyOf:
          - type: number
          - type: 'null'
          title: Probability
          description: 'How likely the label is, given every answer. It ranks labels, and runs too high
            to be read

            as an error rate. Null where the first answer stands.'
      type: object
      required:
      - row_id
      - label
      - source
      - annotator
      - suspect
      - disputed
      - probability
      title: Label
      description: The label that stands for one row.
    LabelImport:
      properties:
        labels:
          items:
            $ref: '#/components/schemas/RowLabel'
          type: array
          maxItems: 100000
          title: Labels
        annotator:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Annotator
          default: import
        trusted:
          type: boolean
          title: Trusted
          description: Trusted labels overrule answers and may serve as checks. Others count as one more
            answer.
          default: false
      additionalProperties: false
      type: object
      required:
      - labels
      title: LabelImport
      description: Labels made elsewhere. They cost no budget.
    Mean:
      properties:
        value:
          type: number
          title: Value
        low:
          anyOf:
          - type: number
          - type: 'null'
          title: Low
        high:
          anyOf:
          - type: number
          - type: 'null'
          title: High
      type: object
      required:
      - value
      - low
      - high
      title: Mean
      description: A mean over seeds, with its 95% interval. One seed gives no interval.
    Member:
      properties:
        name:
          type: string
          title: Name
        onset:
          type: number
          title: Onset
        strength:
          type: number
          title: Strength
        error_rate:
          type: number
          title: Error Rate
        shuffle:
          type: boolean
          title: Shuffle
          default: false
        bias:
          anyOf:
          - type: string
          - type: 'null'
          title: Bias
          description: The simulated bias that is laid over a `recorded` oracle.
        people:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: People
        except_people:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Except People
        recorded_model:
          anyOf:
          - type: string
          - type: 'null'
          title: Recorded Model
          description: The model whose answers a `recorded` oracle gives; null for people's.
      type: object
      required:
      - name
      - onset
      - strength
      - error_rate
      - shuffle
      - bias
      - people
      - except_people
      - recorded_model
      title: Member
      description: An oracle with every setting resolved.
    Message:
      properties:
        type:
          type: string
          enum:
          - answer.recorded
          - answer.revised
          - answer.undone
          - annotator.flagged
          - session.finished
          - study.finished
          title: Type
        timestamp:
          type: string
          format: date-time
          title: Timestamp
          description: When it happened, which may be long before it is sent.
        data:
          additionalProperties: true
          type: object
          title: Data
      type: object
      required:
      - type
      - timestamp
      - data
      title: Message
      description: The body that a receiver gets.
    MistakesLeft:
      properties:
        value:
          type: integer
          title: Value
        low:
          type: integer
          title: Low
        high:
          type: integer
          title: High
        among:
          type: integer
          title: Among
          description: The labels that the sample was drawn from and that are still unread.
      type: object
      required:
      - value
      - low
      - high
      - among
      title: MistakesLeft
      description: How many unread labels a reviewer would differ from, with the 95% interval.
    NewClass:
      description: A label of added rows that is not yet a class.
      properties:
        label:
          title: Label
          type: string
        resembles:
          anyOf:
          - type: string
          - type: 'null'
          description: The class that it may be a misspelling of.
          title: Resembles
      required:
      - label
      - resembles
      title: NewClass
      type: object
    NewClone:
      properties:
        text_model:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Text Model
          description: A sentence-embedding model for text columns, in place of TF-IDF.
        image_model:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Image Model
          description: An image encoder in timm's format. Without one, images are shown but not learned
            from.
        name:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Name
      additionalProperties: false
      type: object
      title: NewClone
      description: What is to differ in a dataset's clone. The rest is as in the original.
    NewKey:
      properties:
        role:
          type: string
          enum:
          - owner
          - annotator
          - reviewer
          title: Role
        session_id:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Session Id
        annotator:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Annotator
          description: The name that their work is recorded under. For a reviewer, `name` by default.
        name:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Name
          description: What it is for.
      additionalProperties: false
      type: object
      required:
      - role
      title: NewKey
      description: A key to make. An annotator's or a reviewer's works for one session under one name.
      examples:
      - annotator: reader-1
        role: annotator
        session_id: se_8d1e04c7a2f95b36
    NewSession:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Name
        preset:
          anyOf:
          - type: string
            const: paper
          - type: 'null'
          title: Preset
          description: '`paper`: kNN, least confidence, 10% of rows to start, a budget of 50%, and no
            guard.'
        model:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Model
          description: One of the models that `GET /v1/plugins` lists; `auto` by default.
          examples:
          - auto
        strategy:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Strategy
          description: How the next row is chosen, from the same list. The default depends on the model.
          examples:
          - margin
        neighbours:
          anyOf:
          - type: integer
            maximum: 100.0
            minimum: 1.0
          - type: 'null'
          title: Neighbours
          description: The k of `knn`; 5 by default.
        seed:
          anyOf:
          - type: integer
            exclusiveMaximum: 9.223372036854776e+18
            minimum: 0.0
          - type: 'null'
          title: Seed
          description: 0 by default.
        classes:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 1000
            minItems: 1
          - type: 'null'
          title: Classes
          description: The file's labels by default. Least to most severe where `ordered` is true.
        ordered:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Ordered
        goal:
          anyOf:
          - $ref: '#/components/schemas/Goal'
          - type: 'null'
          description: Label the whole table to a stated error, and stop once an audit has shown it.
        review:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Review
          description: Check the file's labels, the likeliest mistakes first.
        initial:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: number
            maximum: 1000000000.0
            minimum: 0.0
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
          - type: 'null'
          title: Initial
          description: 'The labelled rows to start from: row ids, a count, or a fraction (below 1) of
            all rows.'
        holdout:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: number
            maximum: 1000000000.0
            minimum: 0.0
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
          - type: 'null'
          title: Holdout
          description: The labelled rows to score on and never train on, given like `initial`.
        budget:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: number
            maximum: 1000000000.0
            minimum: 0.0
          - type: 'null'
          title: Budget
          description: 'The most answers to ask for, checks included: a count or a fraction. Null is no
            limit.'
        suggestions:
          anyOf:
          - type: string
            enum:
            - always
            - never
          - type: 'null'
          title: Suggestions
        guard:
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/GuardSettings'
          - type: 'null'
          title: Guard
          description: Whether to mix in checks and watch for bias; on by default.
        lease_seconds:
          anyOf:
          - type: number
            maximum: 31622400.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Lease Seconds
          description: How long a query's row is kept for its annotator; 600 by default.
        overlap:
          anyOf:
          - type: integer
            maximum: 100.0
            minimum: 1.0
          - type: 'null'
          title: Overlap
          description: How many annotators answer each row; 1 by default.
        label_rule:
          anyOf:
          - type: string
            enum:
            - likeliest
            - first
          - type: 'null'
          title: Label Rule
          description: 'Which label stands where answers differ: the `likeliest` (the default), or the
            `first`.'
        merge_copies:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Merge Copies
          description: Whether exact copies of a row share one query; true by default.
        aliases:
          anyOf:
          - type: string
            enum:
            - auto
            - always
            - never
          - type: 'null'
          title: Aliases
          description: 'Whether annotators get aliases for ids. `auto`: where ids give away checks or
            classes.'
        blind_share:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Blind Share
          description: With no labels to score on, the share of queries asked blind for the curve; 1/8.
        group_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Group Column
          description: A column whose groups get their own accuracy and share of queries.
        instructions:
          anyOf:
          - type: string
            maxLength: 100000
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Instructions
        definitions:
          anyOf:
          - patternProperties:
              ^[^\x00]*$:
                type: string
                maxLength: 100000
                pattern: ^[^\x00]*$
            propertyNames:
              maxLength: 500
              minLength: 1
            type: object
          - type: 'null'
          title: Definitions
          description: What each class means, for annotators.
        dataset_id:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Dataset Id
        study_id:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Study Id
          description: Set on a study's runs, which the session list leaves out.
      additionalProperties: false
      type: object
      required:
      - dataset_id
      title: NewSession
      description: A session to start.
      examples:
      - dataset_id: ds_3f9c2a61d07b45e8
        preset: paper
    NewStudy:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Name
        seeds:
          type: integer
          minimum: 1.0
          title: Seeds
          description: How many runs of each kind. Their seeds count up from `session.seed`.
          default: 30
        oracles:
          anyOf:
          - items:
              anyOf:
              - type: string
                maxLength: 500
                minLength: 1
                pattern: ^[^\x00]*$
              - $ref: '#/components/schemas/OracleSpec'
              - $ref: '#/components/schemas/Team'
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Oracles
          description: By default the eight built-in ones or, with `recorded_answers`, `recorded`.
        recorded_answers:
          anyOf:
          - items:
              $ref: '#/components/schemas/RecordedAnswer'
            type: array
            maxItems: 200000
            minItems: 1
          - type: 'null'
          title: Recorded Answers
          description: Real answers for `recorded` oracles. `POST /v1/studies/read-answers` reads a file
            of them.
        recorded_model:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Recorded Model
          description: The model that gave the `recorded_answers`, if people did not. The report says
            so.
        classes:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 1000
            minItems: 1
          - type: 'null'
          title: Classes
          description: From least to most severe. Regret aversion needs this order.
        session:
          $ref: '#/components/schemas/SessionSettings'
          description: The settings of every run, on top of the preset `paper`.
          default: {}
        sweep:
          $ref: '#/components/schemas/Sweep'
          default: {}
        baselines:
          type: boolean
          title: Baselines
          description: Also run random sampling, and at strength 1 the biases whose default is 0.5.
          default: true
        dataset_id:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Dataset Id
          description: A dataset with a label on every row.
      additionalProperties: false
      type: object
      required:
      - dataset_id
      title: NewStudy
      description: A study to start.
      examples:
      - dataset_id: ds_3f9c2a61d07b45e8
        oracles:
        - ideal
        - herding
        seeds: 3
    NewWebhook:
      properties:
        url:
          type: string
          maxLength: 2083
          minLength: 1
          format: uri
          title: Url
        events:
          items:
            type: string
            enum:
            - answer.recorded
            - answer.revised
            - answer.undone
            - annotator.flagged
            - session.finished
            - study.finished
          type: array
          minItems: 1
          title: Events
          description: The types of message to send; all by default.
          default:
          - answer.recorded
          - answer.revised
          - answer.undone
          - annotator.flagged
          - session.finished
          - study.finished
        session_id:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Session Id
          description: Tell only of this session, and so of no study.
      additionalProperties: false
      type: object
      required:
      - url
      title: NewWebhook
      description: An address that is told of what happens from now on.
      examples:
      - events:
        - annotator.flagged
        url: https://example.com/askance
    Next:
      properties:
        queries:
          items:
            $ref: '#/components/schemas/Query'
          type: array
          title: Queries
        classes:
          items:
            type: string
          type: array
          title: Classes
        guide_version:
          type: integer
          title: Guide Version
          description: When this changes, read the guide again and tell the annotator.
        remaining:
          type: integer
          title: Remaining
          description: 'Rows of the pool with no label. While there are queries, answered checks are taken
            off

            too, so that the count does not give a check away.'
        yours_left:
          type: integer
          title: Yours Left
          description: 'Rows that this annotator holds or could be given, second answers included. While
            there

            are queries, their latest few checks are taken off too.'
        has_goal:
          type: boolean
          title: Has Goal
          description: With a goal most rows are never asked, so go by `answers_needed` and not by those
            counts.
        answers_needed:
          anyOf:
          - type: integer
          - type: 'null'
          title: Answers Needed
          description: 'About how many more answers the goal takes, from everyone. It counts down on any
            answer, and

            is put right every 20. Null with no goal, while it is too early to say, or if out of reach.'
        finished:
          type: boolean
          title: Finished
          description: Whether the whole session is done, and not only this annotator's part.
        reason:
          anyOf:
          - type: string
            enum:
            - budget_spent
            - pool_empty
            - goal_met
            - all_leased
            - paused
            - annotator_held
          - type: 'null'
          title: Reason
        retry_after:
          anyOf:
          - type: number
          - type: 'null'
          title: Retry After
          description: Seconds after which asking again may help.
        answers:
          type: integer
          title: Answers
          description: How many answers this annotator has given.
        budget_left:
          anyOf:
          - type: integer
          - type: 'null'
          title: Budget Left
        notice:
          anyOf:
          - type: string
          - type: 'null'
          title: Notice
          description: To be shown to the annotator; sent until they answer, and again when it changes.
      type: object
      required:
      - queries
      - classes
      - guide_version
      - remaining
      - yours_left
      - has_goal
      - answers_needed
      - finished
      - reason
      - retry_after
      - answers
      - budget_left
      - notice
      title: Next
      description: An annotator's queries, or why there are none.
    Note:
      properties:
        query_id:
          type: string
          title: Query Id
        row_id:
          type: string
          title: Row Id
        annotator:
          type: string
          title: Annotator
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
          description: Their answer; null if they skipped the row.
        note:
          type: string
          title: Note
      type: object
      required:
      - query_id
      - row_id
      - annotator
      - label
      - note
      title: Note
      description: What an annotator wrote about a row.
    Opinion:
      properties:
        annotator:
          type: string
          title: Annotator
        label:
          type: string
          title: Label
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
        suspect:
          type: boolean
          title: Suspect
      type: object
      required:
      - annotator
      - label
      - note
      - suspect
      title: Opinion
      description: One annotator's answer for a row.
    OracleSpec:
      properties:
        name:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Name
          description: One of the oracles that `GET /v1/plugins` lists, or `recorded`.
          examples:
          - hot_hand
        onset:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Onset
          description: The share of the budget after which the bias sets in.
        strength:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Strength
          description: The chance that the bias acts on a query.
        error_rate:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Error Rate
          description: The chance of an honest slip on a query that the bias leaves alone.
        shuffle:
          type: boolean
          title: Shuffle
          description: 'For `gamblers`: give another row''s label, which may be right, rather than a wrong
            one.'
          default: false
        bias:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Bias
          description: 'For `recorded`: an oracle whose bias is laid over the recorded answers.'
        people:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 200
            minItems: 1
          - type: 'null'
          title: People
          description: 'For `recorded`: replay only these annotators.'
        except_people:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 200
            minItems: 1
          - type: 'null'
          title: Except People
          description: 'For `recorded`: replay none of these annotators.'
      additionalProperties: false
      type: object
      required:
      - name
      title: OracleSpec
      description: An oracle. What is left out is swept, or else takes the oracle's default.
    Outcome:
      properties:
        annotator:
          type: string
          title: Annotator
        answers:
          type: integer
          title: Answers
        checks:
          type: integer
          title: Checks
        onset:
          anyOf:
          - type: integer
          - type: 'null'
          title: Onset
          description: How many answers it gave before its bias set in; null if it has none.
        flagged_at:
          anyOf:
          - type: integer
          - type: 'null'
          title: Flagged At
        diagnosis:
          anyOf:
          - type: string
            enum:
            - follows_suggestions
            - rejects_suggestions
            - answers_at_random
            - leans_severe
            - inaccurate
          - type: 'null'
          title: Diagnosis
        standing:
          type: string
          enum:
          - active
          - blind
          - held
          title: Standing
      type: object
      required:
      - annotator
      - answers
      - checks
      - onset
      - flagged_at
      - diagnosis
      - standing
      title: Outcome
      description: Where one oracle stood with the guard at the end of a run.
    Page_AnnotatorReport_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AnnotatorReport'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[AnnotatorReport]
    Page_Dataset_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Dataset'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Dataset]
    Page_Delivery_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Delivery'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Delivery]
    Page_Demo_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Demo'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Demo]
    Page_Event_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Event'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Event]
    Page_Key_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Key'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Key]
    Page_Label_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Label'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Label]
    Page_Note_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Note'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Note]
    Page_Plugin_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Plugin'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Plugin]
    Page_PretrainedModel_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PretrainedModel'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[PretrainedModel]
    Page_Query_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Query'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Query]
    Page_Repair_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Repair'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Repair]
    Page_RowConflict_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/RowConflict'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[RowConflict]
    Page_Row_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Row'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Row]
    Page_Run_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Run'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Run]
    Page_SessionRow_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/SessionRow'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[SessionRow]
    Page_Session_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Session'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Session]
    Page_Study_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Study'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Study]
    Page_Webhook_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Webhook'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
          description: Send this as `cursor` for the next page; null on the last.
      type: object
      required:
      - items
      - next_cursor
      title: Page[Webhook]
    Pair:
      properties:
        annotators:
          items:
            type: string
          type: array
          title: Annotators
        rows:
          type: integer
          title: Rows
        agreement:
          type: number
          title: Agreement
        kappa:
          anyOf:
          - type: number
          - type: 'null'
          title: Kappa
          description: Cohen's kappa, with quadratic weights at the ordinal level.
      type: object
      required:
      - annotators
      - rows
      - agreement
      - kappa
      title: Pair
      description: How two annotators agree on the rows that both answered.
    PersonStanding:
      properties:
        annotator:
          type: string
          title: Annotator
        rank:
          anyOf:
          - type: integer
          - type: 'null'
          title: Rank
          description: From 1 for the best. A short record counts as nearer the usual; null with no record.
        matches:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: The share of their answers that gave the reference label, where a row has one.
        colleagues:
          anyOf:
          - type: number
          - type: 'null'
          title: Colleagues
          description: That share for the median colleague.
        comparison:
          type: string
          enum:
          - above
          - level
          - below
          - unknown
          title: Comparison
          description: '`above` or `below` where the colleagues'' share is outside the interval of theirs.'
      type: object
      required:
      - annotator
      - rank
      - matches
      - colleagues
      - comparison
      title: PersonStanding
      description: How often someone gave the reference label, beside their colleagues.
    Plugin:
      properties:
        kind:
          type: string
          enum:
          - model
          - strategy
          - encoder
          - oracle
          title: Kind
        name:
          type: string
          title: Name
          description: What settings call it.
          examples:
          - knn
        title:
          type: string
          title: Title
          examples:
          - Nearest neighbours
        summary:
          type: string
          title: Summary
          description: What it does, in a line.
        source:
          type: string
          title: Source
          description: '`askance` if it is built in; otherwise the name of its package or file.'
          examples:
          - askance
        needs_order:
          type: boolean
          title: Needs Order
          description: Whether this is an oracle that needs the classes from least to most severe.
          default: false
        error:
          anyOf:
          - type: string
          - type: 'null'
          title: Error
          description: Why it could not be loaded; null if it could.
      type: object
      required:
      - kind
      - name
      - title
      - summary
      - source
      - needs_order
      - error
      title: Plugin
      description: A model, strategy, encoder or oracle, built in or added by the operator.
    Point:
      properties:
        answers:
          type: integer
          title: Answers
        accuracy:
          type: number
          title: Accuracy
        low:
          anyOf:
          - type: number
          - type: 'null'
          title: Low
          description: The 95% interval, where the score comes from a sample.
        high:
          anyOf:
          - type: number
          - type: 'null'
          title: High
        balanced_accuracy:
          anyOf:
          - type: number
          - type: 'null'
          title: Balanced Accuracy
        unseen_accuracy:
          anyOf:
          - type: number
          - type: 'null'
          title: Unseen Accuracy
          description: 'With basis `all_rows`: the accuracy on the rows that the model was not trained
            on.'
      type: object
      required:
      - answers
      - accuracy
      - low
      - high
      - balanced_accuracy
      - unseen_accuracy
      title: Point
      description: The model's score after a number of answers.
    Prediction:
      properties:
        label:
          type: string
          title: Label
        probabilities:
          additionalProperties:
            type: number
          type: object
          title: Probabilities
          examples:
          - benign: 0.8
            cancer: 0.2
      type: object
      required:
      - label
      - probabilities
      title: Prediction
      description: The model's opinion of one row.
    Predictions:
      properties:
        predictions:
          items:
            $ref: '#/components/schemas/Prediction'
          type: array
          title: Predictions
      type: object
      required:
      - predictions
      title: Predictions
      description: A prediction for each row, in the order sent.
    PretrainedModel:
      properties:
        name:
          type: string
          title: Name
          description: The value for an upload's `text_model` or `image_model`.
        reads:
          type: string
          enum:
          - text
          - image
          title: Reads
        description:
          type: string
          title: Description
        megabytes:
          type: integer
          title: Megabytes
          description: How much the server downloads on first use.
        source:
          type: string
          title: Source
          description: Where it downloads that from.
        needs:
          anyOf:
          - type: string
          - type: 'null'
          title: Needs
          description: What must be installed on the server first; null if nothing.
      type: object
      required:
      - name
      - reads
      - description
      - megabytes
      - source
      - needs
      title: PretrainedModel
      description: A model that Askance recommends.
    Problem:
      description: An error, as RFC 9457 lays it out.
      properties:
        type:
          description: A stable name for the kind of error.
          examples:
          - urn:askance:invalid-input
          title: Type
          type: string
        title:
          title: Title
          type: string
        status:
          title: Status
          type: integer
        detail:
          description: The cause and the mend.
          examples:
          - 'Label "bening" is not a class of this session. Use one of: benign, cancer.'
          title: Detail
          type: string
        classes:
          anyOf:
          - items:
              $ref: '#/components/schemas/NewClass'
            type: array
          - type: 'null'
          default: null
          description: 'Only with the type `new-classes`: the labels in question.'
          title: Classes
      required:
      - type
      - title
      - status
      - detail
      title: Problem
      type: object
    Progress:
      properties:
        rows:
          type: integer
          title: Rows
        labelled:
          type: integer
          title: Labelled
          description: Rows with a label from any source.
        remaining:
          type: integer
          title: Remaining
          description: Rows of the pool with no label yet.
        owed:
          type: integer
          title: Owed
          description: Answers that are still needed, second answers, repairs and queued rows included.
        queued:
          additionalProperties:
            type: integer
          type: object
          title: Queued
          description: By annotator, how many of the rows that the owner chose for them are left.
        answers:
          type: integer
          title: Answers
        budget:
          anyOf:
          - type: integer
          - type: 'null'
          title: Budget
        leased:
          type: integer
          title: Leased
        skipped:
          type: integer
          title: Skipped
        suspect:
          type: integer
          title: Suspect
        conflicts:
          type: integer
          title: Conflicts
        blind_round:
          type: integer
          title: Blind Round
          description: Queries left in the blind round, if one was ordered.
        finished:
          type: boolean
          title: Finished
        class_counts:
          additionalProperties:
            type: integer
          type: object
          title: Class Counts
      type: object
      required:
      - rows
      - labelled
      - remaining
      - owed
      - queued
      - answers
      - budget
      - leased
      - skipped
      - suspect
      - conflicts
      - blind_round
      - finished
      - class_counts
      title: Progress
      description: How far a session has come.
    Query:
      properties:
        id:
          type: string
          title: Id
        row_id:
          type: string
          title: Row Id
          description: With an annotator's key this is `row_name`.
        row_name:
          type: string
          title: Row Name
          description: 'What to call the row on screen: its id, or an alias where that would give something
            away.'
        values:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - items:
                type: number
              type: array
            - type: 'null'
          type: object
          title: Values
          examples:
          - age: 61
            sex: F
        suggestion:
          anyOf:
          - type: string
          - type: 'null'
          title: Suggestion
        confidence:
          anyOf:
          - type: number
          - type: 'null'
          title: Confidence
        state:
          type: string
          enum:
          - open
          - awaiting_label
          - answered
          - skipped
          - undone
          title: State
        expires_at:
          type: string
          format: date-time
          title: Expires At
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
          description: The annotator's answer, once given.
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
          description: On a query that asks an undone one again, the note of that one.
      type: object
      required:
      - id
      - row_id
      - row_name
      - values
      - suggestion
      - confidence
      - state
      - expires_at
      - label
      - note
      title: Query
      description: A row put to an annotator.
    Receipt:
      properties:
        query_id:
          type: string
          title: Query Id
          description: The query that holds this answer. A second person's answer gets one of its own.
        state:
          type: string
          enum:
          - open
          - awaiting_label
          - answered
          - skipped
          - undone
          title: State
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        next:
          anyOf:
          - $ref: '#/components/schemas/Next'
          - type: 'null'
      type: object
      required:
      - query_id
      - state
      - label
      - next
      title: Receipt
      description: What was stored.
    RecordedAnswer:
      properties:
        row_id:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Row Id
        annotator:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Annotator
        answer:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Answer
      additionalProperties: false
      type: object
      required:
      - row_id
      - annotator
      - answer
      title: RecordedAnswer
      description: What one person said about one row.
    RecordedPerson:
      properties:
        annotator:
          type: string
          title: Annotator
        answers:
          type: integer
          title: Answers
        accuracy:
          type: number
          title: Accuracy
          description: The share of their answers that equal the dataset's label.
      type: object
      required:
      - annotator
      - answers
      - accuracy
      title: RecordedPerson
      description: One annotator of a file of answers.
    Reliability:
      properties:
        agreement:
          $ref: '#/components/schemas/Estimate'
        classes:
          items:
            $ref: '#/components/schemas/ClassReliability'
          type: array
          title: Classes
      type: object
      required:
      - agreement
      - classes
      title: Reliability
      description: How often the suggestions agree with some labels, on the rows that have both.
    Repair:
      properties:
        id:
          type: integer
          title: Id
        annotator:
          type: string
          title: Annotator
        onset:
          type: integer
          title: Onset
          description: Their answers after this many are covered.
        suspect:
          type: integer
          title: Suspect
          description: How many labels were marked.
        relabelled:
          type: integer
          title: Relabelled
          description: How many of those rows have been answered again. An undo leaves those answers standing.
        weight:
          type: number
          title: Weight
          description: What a suspect label counts for in training, on average, from 0 to 1.
        undone:
          type: boolean
          title: Undone
        releases:
          type: boolean
          title: Releases
          description: Whether an undo would also lift the guard's hold or blinding of the annotator.
      type: object
      required:
      - id
      - annotator
      - onset
      - suspect
      - relabelled
      - weight
      - undone
      - releases
      title: Repair
      description: One marking of an annotator's labels as suspect. Nothing is deleted.
    RepairRequest:
      properties:
        annotator:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Annotator
        onset:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: 'null'
          title: Onset
          description: 'Mark their answers after this many: by default the `onset` of their report, or
            else 0.'
        dry_run:
          type: boolean
          title: Dry Run
          description: Only say what would be marked.
          default: false
      additionalProperties: false
      type: object
      required:
      - annotator
      title: RepairRequest
      description: Whose labels to mark as suspect, and from where.
    Report:
      properties:
        name:
          type: string
          title: Name
        dataset:
          type: string
          title: Dataset
        rows:
          type: integer
          title: Rows
        classes:
          items:
            type: string
          type: array
          title: Classes
        basis:
          type: string
          enum:
          - all_rows
          - holdout
          - blind_agreement
          title: Basis
        seeds:
          type: integer
          title: Seeds
        settings:
          additionalProperties: true
          type: object
          title: Settings
          description: The session settings that were not swept, as resolved.
        notes:
          items:
            type: string
          type: array
          title: Notes
        results:
          items:
            $ref: '#/components/schemas/StudyResult'
          type: array
          title: Results
        baselines:
          items:
            $ref: '#/components/schemas/StudyResult'
          type: array
          title: Baselines
        bands:
          items:
            $ref: '#/components/schemas/Band'
          type: array
          title: Bands
      type: object
      required:
      - name
      - dataset
      - rows
      - classes
      - basis
      - seeds
      - settings
      - notes
      - results
      - baselines
      - bands
      title: Report
      description: Everything that a study found. The same data and settings give the same report.
    Review:
      properties:
        labels:
          type: integer
          title: Labels
          description: The file's labels that are under review.
        looks:
          type: integer
          title: Looks
          description: All answers, checks included.
        read:
          type: integer
          title: Read
          description: The labels that have a sound answer or were settled.
        changed:
          type: integer
          title: Changed
          description: The rows whose standing label is not the file's.
        recent_yield:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: The share of the latest 50 looks at doubted labels that differ from the file.
        sample:
          anyOf:
          - $ref: '#/components/schemas/SampleProgress'
          - type: 'null'
        mistakes_left:
          anyOf:
          - $ref: '#/components/schemas/MistakesLeft'
          - type: 'null'
          description: Null until a random sample has been read.
        advice:
          type: string
          enum:
          - go_on
          - stop
          - unsure
          title: Advice
        note:
          type: string
          title: Note
          description: The advice in words.
      type: object
      required:
      - labels
      - looks
      - read
      - changed
      - recent_yield
      - sample
      - mistakes_left
      - advice
      - note
      title: Review
      description: What a review has found, and whether to go on.
    Revision:
      properties:
        label:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Label
          examples:
          - benign
        note:
          anyOf:
          - type: string
            maxLength: 100000
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Note
          description: Left out, the note stays. An empty one removes it.
      additionalProperties: false
      type: object
      required:
      - label
      title: Revision
      description: A new label for an answered query.
    Row:
      properties:
        id:
          type: string
          title: Id
        values:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - items:
                type: number
              type: array
            - type: 'null'
          type: object
          title: Values
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        files:
          additionalProperties:
            type: string
          type: object
          title: Files
          description: By column, the path that a stored image had in the upload.
          default: {}
      type: object
      required:
      - id
      - values
      - label
      - files
      title: Row
      description: One row of a dataset.
    RowConflict:
      properties:
        row_id:
          type: string
          title: Row Id
        values:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - items:
                type: number
              type: array
            - type: 'null'
          type: object
          title: Values
        label:
          type: string
          title: Label
          description: 'The label that stands: for now, or as settled.'
        file_label:
          anyOf:
          - type: string
          - type: 'null'
          title: File Label
          description: The label in the uploaded file, where answers are weighed against it.
        settled_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Settled By
          description: A reviewer's name, or `owner`; null until the row is settled.
        answers:
          items:
            $ref: '#/components/schemas/Opinion'
          type: array
          title: Answers
      type: object
      required:
      - row_id
      - values
      - label
      - file_label
      - settled_by
      - answers
      title: RowConflict
      description: A row whose answers differ.
    RowLabel:
      properties:
        row_id:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Row Id
          examples:
          - r17
        label:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Label
          examples:
          - benign
      additionalProperties: false
      type: object
      required:
      - row_id
      - label
      title: RowLabel
      description: A label for one row.
    RowSuggestion:
      properties:
        row_id:
          type: string
          maxLength: 500
          minLength: 1
          pattern: ^[^\x00]*$
          title: Row Id
          examples:
          - r17
        label:
          anyOf:
          - type: string
            maxLength: 100000
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Label
          description: A class, in any case. Null, or anything else, leaves the row with no suggestion.
          examples:
          - benign
        confidence:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.0
          - type: 'null'
          title: Confidence
          description: How sure it is, from 0 to 1. A larger number is a percentage.
      additionalProperties: false
      type: object
      required:
      - row_id
      - label
      title: RowSuggestion
      description: Another model's label for one row.
    Rows:
      properties:
        rows:
          items:
            additionalProperties:
              anyOf:
              - type: boolean
              - type: integer
              - type: number
              - type: string
              - items:
                  type: number
                type: array
              - type: 'null'
            type: object
          type: array
          maxItems: 100000
          title: Rows
          examples:
          - - age: 61
              sex: F
      additionalProperties: false
      type: object
      required:
      - rows
      title: Rows
      description: Rows to classify.
    RowsForm:
      properties:
        label_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Label Column
          description: The column that holds known labels, by name or position from 1. Blank means unlabelled.
        id_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Id Column
          description: The column that names each row.
        suggestion_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Suggestion Column
          description: The column with another model's label for each row. Sessions learn from it, and
            still ask.
        confidence_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Confidence Column
          description: 'How sure that model is of each: from 0 to 1, or as a percentage.'
        ignore_columns:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Ignore Columns
          description: Columns that are neither shown nor learned from. Exports keep them.
          default: []
        show_columns:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Show Columns
          description: Columns that annotators see but the model does not learn from.
          default: []
        learn_columns:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Learn Columns
          description: Columns to learn from even though they look like ids or restate the label.
          default: []
        column_types:
          items:
            type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          type: array
          title: Column Types
          description: Overrides of guessed types, each as `column:type`.
          default: []
          examples:
          - - postcode:categorical
        sheet:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Sheet
          description: The sheet of a workbook.
        encoding:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Encoding
          description: The text encoding, such as `cp1252`.
        separator:
          anyOf:
          - type: string
            enum:
            - comma
            - semicolon
            - tab
            - pipe
            - space
            - none
          - type: 'null'
          title: Separator
          description: What stands between the cells of a text file; `none` if each line is one cell.
        quotes:
          anyOf:
          - type: string
            enum:
            - wrap
            - text
          - type: 'null'
          title: Quotes
          description: Whether double quotes in a text file wrap cells, as in CSV, or are part of the
            text.
        decimal:
          anyOf:
          - type: string
            enum:
            - point
            - comma
          - type: 'null'
          title: Decimal
          description: The decimal mark. The other one then groups thousands.
        date_order:
          anyOf:
          - type: string
            enum:
            - dmy
            - mdy
          - type: 'null'
          title: Date Order
          description: Whether 01/02/2024 starts with the day or with the month.
        header_row:
          anyOf:
          - type: integer
            maximum: 1000.0
            minimum: 0.0
          - type: 'null'
          title: Header Row
          description: The line or row that names the columns, counted from 1; 0 if there is none.
        exact_labels:
          type: boolean
          title: Exact Labels
          description: 'Make every label a class as it is typed: `a` beside `A`, `NaN`, or a list.'
          default: false
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
          description: CSV, TSV, xlsx, JSON Lines, Parquet, or a zip of images.
        new_classes:
          type: string
          enum:
          - refuse
          - unless_alike
          - allow
          title: New Classes
          description: 'Whether a new label becomes a class. By default it does, unless it looks like
            a misspelling

            of one. A refusal is a 409 that changes nothing.'
          default: unless_alike
      additionalProperties: false
      type: object
      required:
      - file
      title: RowsForm
      description: Rows to append, how to read them, and what to do about labels that are not yet classes.
    Run:
      properties:
        run:
          type: integer
          title: Run
        arm:
          type: integer
          title: Arm
        seed:
          type: integer
          title: Seed
        session_id:
          type: string
          title: Session Id
        basis:
          type: string
          enum:
          - all_rows
          - holdout
          - blind_agreement
          title: Basis
        answers:
          type: integer
          title: Answers
        onset:
          anyOf:
          - type: integer
          - type: 'null'
          title: Onset
          description: After how many of the session's answers the first bias set in.
        final_accuracy:
          type: number
          title: Final Accuracy
        unseen_accuracy:
          anyOf:
          - type: number
          - type: 'null'
          title: Unseen Accuracy
        area:
          type: number
          title: Area
        wrong_labels:
          type: number
          title: Wrong Labels
        curve:
          items:
            prefixItems:
            - type: integer
            - type: number
            type: array
            maxItems: 2
            minItems: 2
          type: array
          title: Curve
          description: Pairs of answers and accuracy, thinned to at most 501.
        classes:
          items:
            type: string
          type: array
          title: Classes
        matrix:
          items:
            items:
              type: integer
            type: array
          type: array
          title: Matrix
        outcomes:
          items:
            $ref: '#/components/schemas/Outcome'
          type: array
          title: Outcomes
          description: Empty with the guard off.
      type: object
      required:
      - run
      - arm
      - seed
      - session_id
      - basis
      - answers
      - onset
      - final_accuracy
      - unseen_accuracy
      - area
      - wrong_labels
      - curve
      - classes
      - matrix
      - outcomes
      title: Run
      description: One session, driven to its end.
    SampleOrder:
      properties:
        count:
          type: integer
          maximum: 5000000.0
          minimum: 1.0
          title: Count
          examples:
          - 300
      additionalProperties: false
      type: object
      required:
      - count
      title: SampleOrder
      description: An order for a new random sample, which replaces any earlier one.
    SampleProgress:
      properties:
        rows:
          type: integer
          title: Rows
        waiting:
          type: integer
          title: Waiting
          description: Its rows that have been neither answered nor skipped.
        read:
          type: integer
          title: Read
          description: Those with a sound answer that was given with no suggestion.
        differing:
          type: integer
          title: Differing
          description: Those of them whose answer differs from the file.
      type: object
      required:
      - rows
      - waiting
      - read
      - differing
      title: SampleProgress
      description: The latest random sample of the unread labels.
    Session:
      properties:
        name:
          type: string
          title: Name
        preset:
          anyOf:
          - type: string
            const: paper
          - type: 'null'
          title: Preset
        model:
          type: string
          title: Model
        strategy:
          type: string
          title: Strategy
        neighbours:
          type: integer
          title: Neighbours
        seed:
          type: integer
          title: Seed
        classes:
          items:
            type: string
          type: array
          title: Classes
        ordered:
          type: boolean
          title: Ordered
        goal:
          anyOf:
          - $ref: '#/components/schemas/Goal'
          - type: 'null'
        review:
          type: boolean
          title: Review
          default: false
        initial:
          anyOf:
          - type: integer
          - items:
              type: string
            type: array
          title: Initial
        holdout:
          anyOf:
          - type: integer
          - items:
              type: string
            type: array
          title: Holdout
        budget:
          anyOf:
          - type: integer
          - type: 'null'
          title: Budget
        suggestions:
          type: string
          enum:
          - always
          - never
          title: Suggestions
        guard:
          anyOf:
          - $ref: '#/components/schemas/GuardSettings'
          - type: boolean
            const: false
          title: Guard
        lease_seconds:
          type: number
          title: Lease Seconds
        overlap:
          type: integer
          title: Overlap
        label_rule:
          type: string
          enum:
          - likeliest
          - first
          title: Label Rule
          default: first
        merge_copies:
          type: boolean
          title: Merge Copies
        aliases:
          type: string
          enum:
          - auto
          - always
          - never
          title: Aliases
          default: auto
        blind_share:
          type: number
          title: Blind Share
        group_column:
          anyOf:
          - type: string
          - type: 'null'
          title: Group Column
        instructions:
          type: string
          title: Instructions
        definitions:
          additionalProperties:
            type: string
          type: object
          title: Definitions
        paused:
          type: boolean
          title: Paused
        id:
          type: string
          title: Id
        dataset_id:
          type: string
          title: Dataset Id
        study_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Study Id
        answers:
          type: integer
          title: Answers
        position:
          type: integer
          title: Position
          description: The number of the last event in its history.
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - name
      - preset
      - model
      - strategy
      - neighbours
      - seed
      - classes
      - ordered
      - goal
      - review
      - initial
      - holdout
      - budget
      - suggestions
      - guard
      - lease_seconds
      - overlap
      - label_rule
      - merge_copies
      - aliases
      - blind_share
      - group_column
      - instructions
      - definitions
      - paused
      - id
      - dataset_id
      - study_id
      - answers
      - position
      - created_at
      title: Session
      description: One active learner on one dataset.
    SessionChange:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Name
        paused:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Paused
        budget:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: number
            maximum: 1000000000.0
            minimum: 0.0
          - type: 'null'
          title: Budget
          description: Null removes the limit.
        goal:
          anyOf:
          - $ref: '#/components/schemas/Goal'
          - type: 'null'
          description: It replaces the whole goal. Null removes it.
        lease_seconds:
          anyOf:
          - type: number
            maximum: 31622400.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Lease Seconds
        overlap:
          anyOf:
          - type: integer
            maximum: 100.0
            minimum: 1.0
          - type: 'null'
          title: Overlap
          description: Holds for the rows that have answers already, too. No answer is dropped.
        instructions:
          anyOf:
          - type: string
            maxLength: 100000
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Instructions
        definitions:
          anyOf:
          - patternProperties:
              ^[^\x00]*$:
                type: string
                maxLength: 100000
                pattern: ^[^\x00]*$
            propertyNames:
              maxLength: 500
              minLength: 1
            type: object
          - type: 'null'
          title: Definitions
        rename:
          anyOf:
          - patternProperties:
              ^[^\x00]*$:
                type: string
                maxLength: 500
                minLength: 1
                pattern: ^[^\x00]*$
            propertyNames:
              maxLength: 500
              minLength: 1
            type: object
          - type: 'null'
          title: Rename
          description: New names by old name, applied before `classes`. Classes that get one name are
            merged.
        classes:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 1000
            minItems: 1
          - type: 'null'
          title: Classes
          description: The whole list, to add or reorder classes, or to remove one that nothing uses.
        ordered:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Ordered
        aliases:
          anyOf:
          - type: string
            enum:
            - auto
            - always
            - never
          - type: 'null'
          title: Aliases
        guard:
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/GuardSettings'
          - type: 'null'
          title: Guard
          description: Fields that are left out stay. A new `tolerance` or `alpha` starts the evidence
            afresh.
      additionalProperties: false
      type: object
      title: SessionChange
      description: Settings to change midway. What is left out stays.
      examples:
      - budget: 200
    SessionRow:
      properties:
        row_id:
          type: string
          title: Row Id
        values:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - items:
                type: number
              type: array
            - type: 'null'
          type: object
          title: Values
        files:
          additionalProperties:
            type: string
          type: object
          title: Files
          description: By column, the path that a stored image had in the upload.
          default: {}
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
          description: The label that stands.
        source:
          anyOf:
          - type: string
            enum:
            - initial
            - holdout
            - answer
            - imported
            - settled
            - copy
            - model
          - type: 'null'
          title: Source
        disputed:
          type: boolean
          title: Disputed
        file_label:
          anyOf:
          - type: string
          - type: 'null'
          title: File Label
          description: The label in the file, which the session may be hiding.
        answered_by:
          items:
            type: string
          type: array
          title: Answered By
        queued_for:
          items:
            type: string
          type: array
          title: Queued For
          description: The annotators for whom the owner chose it, until they answer or skip it.
      type: object
      required:
      - row_id
      - values
      - files
      - label
      - source
      - disputed
      - file_label
      - answered_by
      - queued_for
      title: SessionRow
      description: A row, and what a session knows of it.
    SessionSettings:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Name
        preset:
          anyOf:
          - type: string
            const: paper
          - type: 'null'
          title: Preset
          description: '`paper`: kNN, least confidence, 10% of rows to start, a budget of 50%, and no
            guard.'
        model:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Model
          description: One of the models that `GET /v1/plugins` lists; `auto` by default.
          examples:
          - auto
        strategy:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Strategy
          description: How the next row is chosen, from the same list. The default depends on the model.
          examples:
          - margin
        neighbours:
          anyOf:
          - type: integer
            maximum: 100.0
            minimum: 1.0
          - type: 'null'
          title: Neighbours
          description: The k of `knn`; 5 by default.
        seed:
          anyOf:
          - type: integer
            exclusiveMaximum: 9.223372036854776e+18
            minimum: 0.0
          - type: 'null'
          title: Seed
          description: 0 by default.
        classes:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 1000
            minItems: 1
          - type: 'null'
          title: Classes
          description: The file's labels by default. Least to most severe where `ordered` is true.
        ordered:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Ordered
        goal:
          anyOf:
          - $ref: '#/components/schemas/Goal'
          - type: 'null'
          description: Label the whole table to a stated error, and stop once an audit has shown it.
        review:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Review
          description: Check the file's labels, the likeliest mistakes first.
        initial:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: number
            maximum: 1000000000.0
            minimum: 0.0
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
          - type: 'null'
          title: Initial
          description: 'The labelled rows to start from: row ids, a count, or a fraction (below 1) of
            all rows.'
        holdout:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: number
            maximum: 1000000000.0
            minimum: 0.0
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
          - type: 'null'
          title: Holdout
          description: The labelled rows to score on and never train on, given like `initial`.
        budget:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: number
            maximum: 1000000000.0
            minimum: 0.0
          - type: 'null'
          title: Budget
          description: 'The most answers to ask for, checks included: a count or a fraction. Null is no
            limit.'
        suggestions:
          anyOf:
          - type: string
            enum:
            - always
            - never
          - type: 'null'
          title: Suggestions
        guard:
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/GuardSettings'
          - type: 'null'
          title: Guard
          description: Whether to mix in checks and watch for bias; on by default.
        lease_seconds:
          anyOf:
          - type: number
            maximum: 31622400.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Lease Seconds
          description: How long a query's row is kept for its annotator; 600 by default.
        overlap:
          anyOf:
          - type: integer
            maximum: 100.0
            minimum: 1.0
          - type: 'null'
          title: Overlap
          description: How many annotators answer each row; 1 by default.
        label_rule:
          anyOf:
          - type: string
            enum:
            - likeliest
            - first
          - type: 'null'
          title: Label Rule
          description: 'Which label stands where answers differ: the `likeliest` (the default), or the
            `first`.'
        merge_copies:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Merge Copies
          description: Whether exact copies of a row share one query; true by default.
        aliases:
          anyOf:
          - type: string
            enum:
            - auto
            - always
            - never
          - type: 'null'
          title: Aliases
          description: 'Whether annotators get aliases for ids. `auto`: where ids give away checks or
            classes.'
        blind_share:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Blind Share
          description: With no labels to score on, the share of queries asked blind for the curve; 1/8.
        group_column:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Group Column
          description: A column whose groups get their own accuracy and share of queries.
        instructions:
          anyOf:
          - type: string
            maxLength: 100000
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Instructions
        definitions:
          anyOf:
          - patternProperties:
              ^[^\x00]*$:
                type: string
                maxLength: 100000
                pattern: ^[^\x00]*$
            propertyNames:
              maxLength: 500
              minLength: 1
            type: object
          - type: 'null'
          title: Definitions
          description: What each class means, for annotators.
      additionalProperties: false
      type: object
      title: SessionSettings
      description: What a session can be told. A setting that is given overrides the preset.
    Study:
      properties:
        id:
          type: string
          title: Id
        name:
          type: string
          title: Name
        dataset_id:
          type: string
          title: Dataset Id
        status:
          type: string
          enum:
          - queued
          - running
          - done
          - failed
          - cancelled
          title: Status
        progress:
          type: number
          title: Progress
          description: From 0 to 1.
        seeds:
          type: integer
          title: Seeds
        runs:
          type: integer
          title: Runs
          description: How many sessions it takes, baselines included.
        notes:
          items:
            type: string
          type: array
          title: Notes
          description: What was left out or assumed. While the study cannot go on, the first says why.
        error:
          anyOf:
          - type: string
          - type: 'null'
          title: Error
          description: Why it failed.
        results:
          items:
            $ref: '#/components/schemas/StudyResult'
          type: array
          title: Results
          description: One for each oracle and swept setting, once the study is done.
        baselines:
          items:
            $ref: '#/components/schemas/StudyResult'
          type: array
          title: Baselines
        created_at:
          type: string
          format: date-time
          title: Created At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
      type: object
      required:
      - id
      - name
      - dataset_id
      - status
      - progress
      - seeds
      - runs
      - notes
      - error
      - results
      - baselines
      - created_at
      - finished_at
      title: Study
      description: Oracles, each run on one dataset with the same seeds.
    StudyResult:
      properties:
        arm:
          type: integer
          title: Arm
          description: Its number in the study.
        oracle:
          type: string
          title: Oracle
          description: A team's names are joined by `+`.
          examples:
          - herding
        title:
          type: string
          title: Title
          description: The oracle, and what sets this arm apart.
        role:
          type: string
          enum:
          - result
          - ideal
          - random_sampling
          - full_strength
          - unbiased
          title: Role
          description: '`result` if it was asked for; otherwise which baseline it is.'
        settings:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: number
            - type: string
            - $ref: '#/components/schemas/GuardSettings'
          type: object
          title: Settings
          description: The oracle's settings, and the swept ones.
          examples:
          - error_rate: 0
            onset: 0
            strength: 1
        swept:
          type: string
          title: Swept
          description: Its swept settings in words; empty if there are none.
          examples:
          - strength 0.5, guard on
        members:
          items:
            $ref: '#/components/schemas/Member'
          type: array
          title: Members
        ideal:
          type: integer
          title: Ideal
          description: 'The arm that its loss is measured against: the ideal oracle on the same session
            settings.'
        unguarded:
          anyOf:
          - type: integer
          - type: 'null'
          title: Unguarded
          description: 'With the guard swept and on: the same arm with the guard off.'
        unbiased:
          anyOf:
          - type: integer
          - type: 'null'
          title: Unbiased
          description: 'With the guard swept and on: the same oracles with no bias, and the guard off.'
        runs:
          type: integer
          title: Runs
        answers:
          type: number
          title: Answers
        start_accuracy:
          type: number
          title: Start Accuracy
        final_accuracy:
          type: number
          title: Final Accuracy
        final_low:
          anyOf:
          - type: number
          - type: 'null'
          title: Final Low
        final_high:
          anyOf:
          - type: number
          - type: 'null'
          title: Final High
        loss_points:
          $ref: '#/components/schemas/Mean'
          description: The ideal oracle's final accuracy minus this one's, times 100, paired by seed.
        loss_percent:
          anyOf:
          - $ref: '#/components/schemas/Mean'
          - type: 'null'
          description: That loss, in percent of the ideal's accuracy.
        area:
          $ref: '#/components/schemas/Mean'
          description: The area under the curve, divided by its length.
        wrong_labels:
          $ref: '#/components/schemas/Mean'
          description: The share of answers that were wrong.
        unseen_accuracy:
          anyOf:
          - $ref: '#/components/schemas/Mean'
          - type: 'null'
          description: The final accuracy on rows never trained on; null if none are left.
        catches:
          items:
            $ref: '#/components/schemas/Catch'
          type: array
          title: Catches
          description: Empty with the guard off.
        guard_gain_points:
          anyOf:
          - $ref: '#/components/schemas/Mean'
          - type: 'null'
          description: 'With the guard swept: final accuracy minus that with the guard off, times 100.'
        won_back:
          anyOf:
          - type: number
          - type: 'null'
          title: Won Back
          description: That gain as a share of what the bias cost; null unless it clearly cost something.
      type: object
      required:
      - arm
      - oracle
      - title
      - role
      - settings
      - swept
      - members
      - ideal
      - unguarded
      - unbiased
      - runs
      - answers
      - start_accuracy
      - final_accuracy
      - final_low
      - final_high
      - loss_points
      - loss_percent
      - area
      - wrong_labels
      - unseen_accuracy
      - catches
      - guard_gain_points
      - won_back
      title: StudyResult
      description: An arm's means over its runs. Accuracies and shares run from 0 to 1.
    SuggestionBatch:
      properties:
        suggestions:
          items:
            $ref: '#/components/schemas/RowSuggestion'
          type: array
          maxItems: 100000
          title: Suggestions
        name:
          anyOf:
          - type: string
            maxLength: 500
            minLength: 1
            pattern: ^[^\x00]*$
          - type: 'null'
          title: Name
          description: The model that made them, for reports.
      additionalProperties: false
      type: object
      required:
      - suggestions
      title: SuggestionBatch
      description: Suggestions for some rows, in place of any that those had. They label nothing.
    SuggestionReport:
      properties:
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
          description: The name that came with them, or their column's.
        rows:
          type: integer
          title: Rows
        suggested:
          type: integer
          title: Suggested
          description: How many rows have one.
        with_confidence:
          type: integer
          title: With Confidence
        not_classes:
          items:
            type: string
          type: array
          title: Not Classes
          description: The commonest values of `suggestion_column` that are no class, and count as gaps.
        blind:
          anyOf:
          - $ref: '#/components/schemas/Reliability'
          - type: 'null'
          description: 'Against answers to blind queries: random rows, asked with no suggestion. People
            err too, so

            agreement with them is not accuracy.'
        session_agreement:
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: On the same answers, for what the session would have suggested at the time.
        annotators:
          additionalProperties:
            $ref: '#/components/schemas/Estimate'
          type: object
          title: Annotators
          description: Each annotator's part of `blind`. One far above the others may be consulting that
            model.
        file:
          anyOf:
          - $ref: '#/components/schemas/Reliability'
          - type: 'null'
          description: Against the labels in the uploaded file, if it has any.
      type: object
      required:
      - name
      - rows
      - suggested
      - with_confidence
      - not_classes
      - blind
      - session_agreement
      - annotators
      - file
      title: SuggestionReport
      description: Another model's suggestions in a session.
    SuggestionsTaken:
      properties:
        suggested:
          type: integer
          title: Suggested
          description: Its rows that now have a suggestion.
        gaps:
          type: integer
          title: Gaps
          description: Its rows whose label was empty, or no class.
        not_classes:
          items:
            type: string
          type: array
          title: Not Classes
          description: The commonest labels that were no class.
      type: object
      required:
      - suggested
      - gaps
      - not_classes
      title: SuggestionsTaken
      description: What became of a batch of suggestions.
    Sweep:
      properties:
        onset:
          anyOf:
          - items:
              type: number
              maximum: 1.0
              minimum: 0.0
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Onset
        strength:
          anyOf:
          - items:
              type: number
              maximum: 1.0
              minimum: 0.0
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Strength
        error_rate:
          anyOf:
          - items:
              type: number
              maximum: 1.0
              minimum: 0.0
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Error Rate
        model:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Model
        strategy:
          anyOf:
          - items:
              type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Strategy
        guard:
          anyOf:
          - items:
              anyOf:
              - type: boolean
              - $ref: '#/components/schemas/GuardSettings'
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Guard
          description: '`[false, true]` shows who is caught, when, and what is won back.'
      additionalProperties: false
      type: object
      title: Sweep
      description: Values to try. Every combination is run.
    Team:
      properties:
        team:
          items:
            anyOf:
            - type: string
              maxLength: 500
              minLength: 1
              pattern: ^[^\x00]*$
            - $ref: '#/components/schemas/OracleSpec'
          type: array
          maxItems: 20
          minItems: 1
          title: Team
      additionalProperties: false
      type: object
      required:
      - team
      title: Team
      description: Oracles that work on one session side by side, and share its budget.
    TextModelUsage:
      properties:
        network:
          type: string
          title: Network
          default: onnx/model.onnx
        prefix:
          type: string
          title: Prefix
          description: What is put before each text.
          default: ''
        lower_case:
          type: boolean
          title: Lower Case
          default: false
        tokens:
          type: integer
          title: Tokens
          description: A text is cut off after so many.
          default: 256
        pooling:
          type: string
          enum:
          - mean
          - cls
          - max
          - last_token
          - weighted_mean
          - network
          title: Pooling
          description: How the tokens' vectors become one; `network` if the network does that itself.
          default: mean
        pools_prefix:
          type: boolean
          title: Pools Prefix
          description: Whether the prefix's tokens count in a mean or a maximum.
          default: true
      type: object
      required:
      - network
      - prefix
      - lower_case
      - tokens
      - pooling
      - pools_prefix
      title: TextModelUsage
      description: How a text model is run, as its own files said when the dataset was uploaded.
    Undo:
      properties:
        ask_again:
          type: boolean
          title: Ask Again
          description: Put the same row to the annotator at once, as the first query in `next`; or else
            refuse.
          default: false
      additionalProperties: false
      type: object
      title: Undo
      description: How to take an answer or a skip back.
    Webhook:
      properties:
        id:
          type: string
          title: Id
        url:
          type: string
          title: Url
        events:
          items:
            type: string
            enum:
            - answer.recorded
            - answer.revised
            - answer.undone
            - annotator.flagged
            - session.finished
            - study.finished
          type: array
          title: Events
        session_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Session Id
        created_at:
          type: string
          format: date-time
          title: Created At
        paused_until:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Paused Until
          description: Nothing is sent before this moment, because the receiver asked for a rest.
        disabled_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Disabled At
          description: When the receiver replied 410. Nothing is sent until a failed delivery is retried.
      type: object
      required:
      - id
      - url
      - events
      - session_id
      - created_at
      - paused_until
      - disabled_at
      title: Webhook
      description: A stored webhook, without its secret.
  securitySchemes:
    key:
      type: http
      scheme: bearer
  responses:
    Unauthorized:
      description: A valid key is needed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Forbidden:
      description: This key does not reach that.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: There is no such thing.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Conflict:
      description: That contradicts what is already stored.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooLarge:
      description: The input is past a limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    InvalidInput:
      description: The input cannot be used.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    PluginFailed:
      description: A plug-in failed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unavailable:
      description: The store cannot be used right now.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
