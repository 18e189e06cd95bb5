"""The settings that every LDtk project must spell out, at the values that the editor starts them with."""

from typing import Any, Final

from undercroft.model.frozen import freeze
from undercroft.model.parts import TILE
from undercroft.render.picture import BACKGROUND

VERSION: Final = "1.5.3"


def _blank(
    *, false: str = "", true: str = "", zero: str = "", null: str = "", empty: str = "", **others: object
) -> Any:
    by_value = ((false, False), (true, True), (zero, 0), (null, None), (empty, ()))
    return freeze({name: value for names, value in by_value for name in names.split()} | others)


PROJECT: Final = _blank(
    false="backupOnSave exportTiled simplifiedExport externalLevels minifyJson",
    true="exportLevelBg",
    zero="defaultPivotX defaultPivotY",
    null="pngFilePattern backupRelPath tutorialDesc",
    empty="worlds toc customCommands flags",
    jsonVersion=VERSION,
    appBuildId=473703,
    identifierStyle="Free",
    worldLayout="LinearHorizontal",
    worldGridWidth=16 * TILE,
    worldGridHeight=16 * TILE,
    defaultGridSize=TILE,
    defaultEntityWidth=TILE,
    defaultEntityHeight=TILE,
    bgColor="#40465B",
    defaultLevelBgColor=BACKGROUND,
    imageExportMode="None",
    backupLimit=10,
    levelNamePattern="Level_%idx",
)

LAYER_DEF: Final = _blank(
    false="hideInList useAsyncRender",
    true="canSelectWhenInactive parallaxScaling renderInWorldView hideFieldsWhenInactive",
    zero="pxOffsetX pxOffsetY tilePivotX tilePivotY parallaxFactorX parallaxFactorY",
    null="doc uiColor tilesetDefUid autoSourceLayerDefUid",
    empty="uiFilterTags intGridValuesGroups excludedTags requiredTags intGridValues autoRuleGroups",
    gridSize=TILE,
    guideGridWid=0,
    guideGridHei=0,
    displayOpacity=1,
    inactiveOpacity=1,
)

ENTITY_DEF: Final = _blank(
    false="showName allowOutOfBounds hollow keepAspectRatio resizableX resizableY exportToToc",
    zero="pivotX pivotY maxCount lineOpacity",
    null="doc tilesetId tileRect uiTileRect",
    empty="nineSliceBorders",
    width=TILE,
    height=TILE,
    limitScope="PerLevel",
    limitBehavior="MoveLastOne",
    renderMode="Rectangle",
    tileRenderMode="FitInside",
    tileOpacity=1,
    fillOpacity=0.3,
)

FIELD_DEF: Final = _blank(
    false="searchable useForSmartColor editorShowInWorld editorAlwaysShow symmetricalRef isArray exportToToc",
    true="autoChainRef allowOutOfLevelRef editorCutLongValues",
    null="doc min max regex defaultOverride",
    empty="allowedRefTags",
    editorDisplayScale=1,
    allowedRefs="OnlySame",
    editorDisplayMode="Hidden",
    editorDisplayPos="Above",
    editorLinkStyle="StraightArrow",
)

TILESET_DEF: Final = _blank(
    zero="padding spacing",
    null="cachedPixelData tagsSourceEnumUid embedAtlas",
    empty="enumTags savedSelections tags",
    identifier="tiles",
    tileGridSize=TILE,
)

LEVEL: Final = _blank(
    false="useAutoIdentifier",
    zero="worldDepth",
    null="bgColor bgRelPath bgPos __bgPos externalRelPath",
    empty="__neighbours",
    # A linear world places its levels itself.
    worldX=-1,
    worldY=-1,
    bgPivotX=0.5,
    bgPivotY=0.5,
    __bgColor=BACKGROUND,
    __smartColor="#ADADB5",
)

LAYER: Final = _blank(
    true="visible",
    zero="pxOffsetX pxOffsetY __pxTotalOffsetX __pxTotalOffsetY seed",
    null="__tilesetDefUid __tilesetRelPath overrideTilesetUid",
    empty="optionalRules intGridCsv autoLayerTiles gridTiles entityInstances",
    __gridSize=TILE,
    __opacity=1,
)
