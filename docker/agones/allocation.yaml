# Books a room for one match. The answer's status has the address and the ports.
#   kubectl create -f docker/agones/allocation.yaml -o yaml
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # A server that has matches is filled before an idle one is taken.
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: broadside
        agones.dev/sdk-accepting: "true"
      counters:
        rooms:
          minAvailable: 1
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: broadside
        agones.dev/sdk-accepting: "true"
      counters:
        rooms:
          minAvailable: 1
  priorities:
    - type: Counter
      key: rooms
      order: Ascending
  counters:
    rooms:
      action: Increment
      amount: 1
