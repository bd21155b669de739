<?xml version="1.0" encoding="UTF-8"?>
<doxygenlayout version="1.0">
  <!-- A header is a chapter, so its opening text and picture come before the lists. -->
  <file>
    <detaileddescription title="Overview"/>
    <sourcelink visible="yes"/>
    <memberdecl>
      <classes visible="yes"/>
      <typedefs/>
      <enums/>
      <functions/>
      <variables/>
      <defines/>
      <membergroups visible="yes"/>
    </memberdecl>
    <memberdef>
      <typedefs/>
      <enums/>
      <functions/>
      <variables/>
      <defines/>
    </memberdef>
  </file>
</doxygenlayout>
