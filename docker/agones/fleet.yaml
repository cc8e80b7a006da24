apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: broadside
spec:
  replicas: 2
  scheduling: Packed
  # Agones never deletes an allocated server. When it wants fewer, or newer ones, it labels them.
  allocationOverflow:
    labels:
      broadside/drain: "true"
  # The emptiest go first.
  priorities:
    - type: Counter
      key: rooms
      order: Descending
  template:
    metadata:
      labels:
        agones.dev/sdk-accepting: "true"
    spec:
      counters:
        rooms:
          count: 0
          capacity: 20
