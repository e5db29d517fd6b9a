# For https://pre-commit.com. worldcheck must be on the PATH.
- id: worldcheck
  name: worldcheck
  description: >-
    Refuses a commit that adds an error or a warning to an Ozone world. With --all-files, it fails
    on every one.
  entry: worldcheck --pre-commit
  language: system
  files: (?i)\.ozone$
  types: []
  types_or: [file, symlink]
  require_serial: true
  # A script or a texture can break a world too.
  always_run: true
