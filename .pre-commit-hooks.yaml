# For https://pre-commit.com. worldcheck must be on the PATH.
- id: worldcheck
  name: worldcheck
  description: Refuses a commit that adds an error or a warning to an Ozone world.
  entry: worldcheck --staged
  language: system
  # A script or a texture can break a world too, so worldcheck picks the worlds itself.
  pass_filenames: false
  always_run: true
