<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-ozone-world">
    <comment>Ozone world</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ozone"/>
  </mime-type>
</mime-info>
