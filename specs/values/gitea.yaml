# For probe and verify. A value that is given is never removed, and null leaves an attribute out.
# prettier-ignore
resources:
  org: { email: "${unique}@example.test" } # No update clears it.
  team: { units: [repo.wiki, repo.code, repo.issues], units_map: null, permission: null,
    includes_all_repositories: null }
  org_hook: { active: false, events: [release, push, create],
    config: { url: "http://127.0.0.1/hook", content_type: json } }
  # An update moves the time to the end of its day.
  repo_milestone: { title: "v-${unique}", due_on: "2035-01-02T23:59:59Z" }
  # Gitea heeds a feature's settings only while that feature is on.
  repo: { has_issues: true, has_wiki: true, has_pull_requests: true, has_projects: true,
    has_actions: null, archived: null, external_tracker: null, external_wiki: null,
    mirror_interval: null, default_merge_style: squash, projects_mode: repo, default_branch: main }
