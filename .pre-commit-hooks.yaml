# The flags are in `entry` because a user's `args` would replace ours. Objects depend on each other
# and pre-commit splits a long list of files over several calls, so neither hook takes file names.
- id: vmgate
  name: vmgate
  description: Tell what the vSphere Supervisor will do with the staged manifests.
  entry: vmgate check --staged --changed --quiet
  language: python
  pass_filenames: false
  always_run: true # a commit that only deletes can break what remains
  verbose: true # or the warnings of a passing hook stay hidden
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: vmgate-fix
  name: vmgate fix
  description: Apply the safe fixes for what this change brings.
  entry: vmgate fix --staged --changed
  language: python
  pass_filenames: false
  types_or: [yaml, json]
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
