# For the spec that Gitea 1.25 serves at /swagger.v1.json.
overlay: 1.0.0
info:
  title: Gitea organisations, repositories, teams, labels, hooks, milestones and variables
  version: "1"
actions:
  - target: $
    update:
      x-terraform:
        auth: { header: Authorization, prefix: "token " }
        resources:
          org:
            read: GET /orgs/{org}
            parameters: { org: username }
            # Gitea resets many of the fields that an update leaves out.
            send: all
            attributes:
              email: { x-normalize: lowercase }
          repo:
            create: POST /orgs/{org}/repos
            read: GET /repos/{owner}/{repo}
            update: PATCH /repos/{owner}/{repo}
            delete: DELETE /repos/{owner}/{repo}
            parameters: { owner: org, repo: name }
          team:
            create: POST /orgs/{org}/teams
            read: GET /teams/{id}
            update: PATCH /teams/{id}
            delete: DELETE /teams/{id}
            attributes:
              # Gitea ignores `units` beside `units_map`. See gitea-team-units.yaml.
              units: { x-identifying-keys: [], computed: true }
          org_label:
            read: GET /orgs/{org}/labels/{id}
            attributes:
              color: { x-normalize: hex-color }
          org_hook:
            read: GET /orgs/{org}/hooks/{id}
            send: all
            attributes:
              events: { x-identifying-keys: [] }
              authorization_header: { sensitive: true }
          repo_label:
            read: GET /repos/{owner}/{repo}/labels/{id}
            attributes:
              color: { x-normalize: hex-color }
          repo_milestone:
            read: GET /repos/{owner}/{repo}/milestones/{id}
            send: all
            attributes:
              title: { x-normalize: trim }
              # An update moves the time to the end of its day, so only the day is kept.
              due_on: { x-normalize: [timestamp, { replace: { pattern: "T.*", with: "" } }] }
          org_actions_variable:
            read: GET /orgs/{org}/actions/variables/{variablename}
            attributes: &variable
              name: { x-normalize: lowercase }
              value: { readFrom: data }
          repo_actions_variable:
            read: GET /repos/{owner}/{repo}/actions/variables/{variablename}
            attributes: *variable
          user_actions_variable:
            read: GET /user/actions/variables/{variablename}
            attributes: *variable

  - description: A team that is not an administrator reads as "none", and has its access in units_map.
    target: $.definitions['CreateTeamOption', 'EditTeamOption'].properties.permission
    update: { enum: [none] }

  - description: A hook's config is typed as a map, which hides that its secret is never returned.
    target: $.definitions.CreateHookOptionConfig.additionalProperties
    remove: true
  - target: $.definitions['EditHookOption', 'Hook'].properties.config.additionalProperties
    remove: true
  - target: $.definitions['EditHookOption', 'Hook'].properties.config
    update:
      properties:
        url: { type: string }
        content_type: { type: string }
  - description: Gitea takes the secret only when the hook is created.
    target: $.definitions.CreateHookOptionConfig
    update:
      required: [url, content_type]
      properties:
        url: { type: string }
        content_type: { type: string, enum: [json, form] }
        secret: { type: string, format: password }

  - description: The server refuses a team without units, so the docs' example needs some.
    target: $.definitions.CreateTeamOption
    update:
      example: { name: example, units_map: { repo.code: read } }
