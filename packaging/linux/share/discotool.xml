<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-discotool">
    <comment>discotool project</comment>
    <icon name="discotool"/>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.discotool"/>
  </mime-type>
</mime-info>
