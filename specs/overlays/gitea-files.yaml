# On top of gitea.yaml.
overlay: 1.0.0
info:
  title: The files on a repository's main branch, changed by one pull request
  version: "1"
actions:
  - target: $.paths['/repos/{owner}/{repo}']
    update:
      x-versioned-parent:
        version: { below: "/repos/{owner}/{repo}/contents", in: [ref, branch] }
        live:
          operation: GET /repos/{owner}/{repo}/branches/{branch}
          parameters: { branch: main }
          returns: commit.id
        clone:
          operation: POST /repos/{owner}/{repo}/branches
          fields: { old_ref_name: "{$source}", new_branch_name: "{$unique}" }
          returns: name
        seal:
          operation: POST /repos/{owner}/{repo}/pulls
          fields: { head: "{$version}", base: main, title: "{$marker}" }
          returns: number
        activate:
          operation: POST /repos/{owner}/{repo}/pulls/{index}/merge
          parameters: { index: "{$sealed}" }
          fields: { Do: fast-forward-only }
          # Gitea answers so until it has found the pull request to be mergeable.
          retry: { statuses: [405] }
        discard: DELETE /repos/{owner}/{repo}/branches/{branch}
  - target: $['x-terraform'].resources
    update:
      repo_file:
        read: GET /repos/{owner}/{repo}/contents/{filepath}
        create: { operation: "POST /repos/{owner}/{repo}/contents/{filepath}", envelope: content }
        update: { operation: "PUT /repos/{owner}/{repo}/contents/{filepath}", envelope: content }
        send: changed
        # Where a folder has taken a file's place, the read gives a list.
        gone: { message: '^\s*\[' }
        attributes:
          filepath: { slashes: true }
          sha: { lock: true }
          # These describe a commit, and no file.
          author: { ignore: true }
          committer: { ignore: true }
          dates: { ignore: true }
          from_path: { ignore: true }
          message: { ignore: true }
          new_branch: { ignore: true }
          signoff: { ignore: true }
