# The first two run the assetlint that is on PATH. All always run and take no file names, since a commit
# that only deletes a texture breaks files that it does not touch.
- id: assetlint
  name: assetlint
  description: Stop a commit that brings a new missing asset, orphan sidecar or GUID collision.
  entry: assetlint check --staged --since HEAD
  language: system
  pass_filenames: false
  always_run: true
- id: assetlint-all
  name: assetlint (all findings)
  description: Report all that is not in the baseline, new or not. For `pre-commit run --all-files`.
  entry: assetlint check --staged
  language: system
  pass_filenames: false
  always_run: true
- id: assetlint-wheel
  name: assetlint
  description: The same as `assetlint`, but it installs the program from this repository's release.
  entry: assetlint check --staged --since HEAD
  language: python
  pass_filenames: false
  always_run: true
