# The form of each YAML file in a course folder, as JSON Schema.
words: &words {type: string, minLength: 1}
names: &names {type: [string, array], items: *words}
flag: &flag {type: boolean}
condition: &condition
  type: object
  additionalProperties:
    additionalProperties: false
    properties: {at_least: {type: number}, at_most: {type: number}}

course:
  type: array
  minItems: 1
  items:
    type: object
    required: [part, entries]
    additionalProperties: false
    properties:
      part: *words
      entries:
        type: array
        minItems: 1
        items:
          type: [string, object]
          required: [slug]
          additionalProperties: false
          properties:
            slug: *words
            title: *words
            summary: {type: string}
            optional: *flag
            table:
              type: object
              required: [file, target]
              additionalProperties: false
              properties:
                file: *words
                target: *words
                group: *names
                time: *names
                gap: {type: [string, number]}
                split: *words
                test: *words
                drop: *names
                allow: *names
                scoring: *words
                task: {enum: [classification, regression]}
                credit: *words
                show_names: *flag
                sheet: *words
                encoding: *words
                decimal: {enum: [".", ","]}
                day_first: *flag
                year_first: *flag
                header: *flag

glossary:
  type: [object, "null"]
  propertyNames: *words
  additionalProperties: *words

lesson:
  type: [object, "null"]
  additionalProperties: false
  properties:
    point: *words
    predict:
      type: [object, "null"]
      required: [ask, readout, low, high, step]
      additionalProperties: false
      properties:
        ask: *words
        readout: *words
        low: {type: number}
        high: {type: number}
        step: {type: number, exclusiveMinimum: 0}
        figure: *words
        axis: {enum: [x, y]}
        hides: {type: array, items: *words}
        keeps: {type: array, items: *words}
        holds: *condition
    tasks:
      type: [array, "null"]
      items:
        type: object
        required: [id, text]
        additionalProperties: false
        properties:
          id: *words
          text: *words
          scene: *words
          optional: *flag
          when: *condition
          each: {type: array, minItems: 1, items: *condition}
          in_order: *flag
          moving: *names
          times: {type: integer, minimum: 1}
          needs: *names
          scripted: *flag
    questions:
      type: [array, "null"]
      items:
        type: object
        required: [id, ask]
        if: {required: [readout]}
        then: {required: [why]}
        else: {required: [answers]}
        additionalProperties: false
        properties:
          id: *words
          scene: *words
          optional: *flag
          homework: *flag
          ask: *words
          knobs: {type: object}
          holds: *condition
          readout: *words
          minus: *words
          tolerance: {type: number, minimum: 0}
          why: *words
          answers:
            type: array
            minItems: 2
            items:
              type: object
              required: [id, text, why]
              additionalProperties: false
              properties: {id: *words, text: *words, why: *words, right: *flag}
    sources:
      type: [array, "null"]
      items:
        type: object
        required: [title, url]
        additionalProperties: false
        properties: {title: *words, url: {type: string, pattern: "^https?://"}}
