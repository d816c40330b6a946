# What no probe can learn of PowerDNS 4.7: record sets are written by a PATCH of their zone.
overlay: 1.0.0
info: { title: The operation that writes a zone's record sets, version: "1" }
actions:
  - target: $
    update:
      x-terraform:
        resources:
          zone:
            read: listZone
            attributes:
              rrsets:
                write:
                  operation: patchZone
                  field: rrsets
                  upsert: { changetype: REPLACE }
                  remove: { changetype: DELETE }
