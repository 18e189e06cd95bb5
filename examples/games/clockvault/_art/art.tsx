<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="clockvault" tilewidth="32" tileheight="32" tilecount="48" columns="8">
 <image source="art.png" width="256" height="192"/>
 <tile id="16" type="flagstones"/>
 <tile id="17" type="carpet"/>
 <tile id="18" type="water"/>
 <tile id="19" type="door"/>
 <tile id="20" type="stairs_up"/>
 <tile id="21" type="stairs_down"/>
 <tile id="22" type="gearbox"/>
 <tile id="23" type="tin_mouse"/>
 <tile id="24" type="winder"/>
 <tile id="25" type="furnace_imp"/>
 <tile id="26" type="clock_warden"/>
 <tile id="27" type="tinker"/>
 <tile id="28" type="hero"/>
 <tile id="29" type="cog"/>
 <tile id="30" type="oil_can"/>
 <tile id="31" type="spanner"/>
 <tile id="32" type="mainspring"/>
 <tile id="33" type="arrow_north"/>
 <tile id="34" type="arrow_west"/>
 <tile id="35" type="arrow_south"/>
 <tile id="36" type="arrow_east"/>
 <tile id="37" type="crimson_key"/>
 <tile id="38" type="crimson_lock"/>
 <tile id="39" type="azure_key"/>
 <tile id="40" type="azure_lock"/>
 <tile id="41" type="jade_key"/>
 <tile id="42" type="jade_lock"/>
 <tile id="43" type="warden_key"/>
 <tile id="44" type="warden_lock"/>
 <wangsets><wangset name="Edges" type="edge" tile="-1">
  <wangcolor name="Mass" color="#ff0000" tile="-1" probability="1"/>
  <wangtile tileid="0" wangid="0,0,0,0,0,0,0,0"/>
  <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
  <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
  <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
  <wangtile tileid="4" wangid="0,0,0,0,1,0,0,0"/>
  <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0"/>
  <wangtile tileid="6" wangid="0,0,1,0,1,0,0,0"/>
  <wangtile tileid="7" wangid="1,0,1,0,1,0,0,0"/>
  <wangtile tileid="8" wangid="0,0,0,0,0,0,1,0"/>
  <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0"/>
  <wangtile tileid="10" wangid="0,0,1,0,0,0,1,0"/>
  <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0"/>
  <wangtile tileid="12" wangid="0,0,0,0,1,0,1,0"/>
  <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0"/>
  <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0"/>
  <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0"/>
 </wangset></wangsets>
</tileset>
