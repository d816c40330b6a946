# For probe and verify. Gitea's spec does not list the words that these fields take.
resources:
  team: { units: [repo.wiki, repo.code, repo.issues], units_map: null, permission: null }
  org_hook:
    active: false
    events: [release, push, create]
    config: { url: "http://127.0.0.1/hook", content_type: json }
