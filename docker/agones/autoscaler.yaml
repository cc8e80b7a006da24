# Keeps a server's worth of rooms free.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: broadside
spec:
  fleetName: broadside
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 20
      minCapacity: 40
      maxCapacity: 1000
