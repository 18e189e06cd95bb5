<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="skyway" tilewidth="32" tileheight="32" tilecount="32" columns="8">
 <image source="art.png" width="256" height="128"/>
 <tile id="16" type="sky"/>
 <tile id="17" type="plank"/>
 <tile id="18" type="thorns"/>
 <tile id="19" type="entrance"/>
 <tile id="20" type="exit"/>
 <tile id="21" type="burr"/>
 <tile id="22" type="storm_sprite"/>
 <tile id="23" type="seed_pod"/>
 <tile id="24" type="sun_shard"/>
 <tile id="25" type="sun_crown"/>
 <tile id="26" type="player"/>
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
