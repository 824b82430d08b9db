<?xml version="1.0" encoding="UTF-8"?>
<extendedFeatureModel>
  <properties><graphics key="a" value="b"/></properties>
  <struct>
    <and abstract="true" mandatory="true" name="Bike">
      <description>It&apos;s <![CDATA[a <bike>]]></description>
      <alt mandatory="true" name="Brake"><feature name="Rim"/><feature hidden="true" name="Disc 2.0"/></alt>
      <or name="Extras">
        <attribute name="Price" type="double" unit="EUR" value="1.5"/>
        <feature name="Bell"/><feature name="Lamp"/>
      </or>
    </and>
  </struct>
  <constraints>
    <rule><imp><var>Bell</var><not><var>Rim</var></not></imp></rule>
    <!-- </rule> -->
    <rule><tags>a</tags><eq><conj><var>Bell</var><var>Lamp</var></conj><disj><var>Rim</var></disj></eq></rule>
    <rule><atmost1><var>Bell</var><var>Lamp</var><var>Disc 2.0</var></atmost1></rule>
  </constraints>
</extendedFeatureModel>
