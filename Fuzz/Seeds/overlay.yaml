overlay: 1.0.0
actions:
  - &first
    target: $..id
    update: {enum: [007, on]}
  - *first
  - target: $..parameters[1]
    remove: true
