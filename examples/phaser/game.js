// Walk an exported level in Phaser 3, with the arrow keys. In this folder:
//
//     npm install
//     undercroft generate caves --seed 42 -o level.tmj    # or dungeon
//     python3 -m http.server --bind 127.0.0.1             # then open http://127.0.0.1:8000
//
// The art is only shown. The player collides with the hidden `terrain` layer, by its tiles' properties.

// In cells and seconds.
const SPEED = 7;
const JUMP_SPEED = 17;
const GRAVITY = 55;

class LevelScene extends Phaser.Scene {
  preload() {
    // Each tileset is also a sprite sheet, from which the entities take their pictures.
    this.load.once("filecomplete-tilemapJSON-level", () => {
      for (const { name, image, tilewidth, tileheight, margin, spacing } of this.tiled.tilesets) {
        this.load.spritesheet(name, image, { frameWidth: tilewidth, frameHeight: tileheight, margin, spacing });
      }
    });
    this.load.tilemapTiledJSON("level", "level.tmj");
  }

  /** The file as it was written. */
  get tiled() {
    return this.cache.tilemap.get("level").data;
  }

  create() {
    const map = this.make.tilemap({ key: "level" });
    const tilesets = map.tilesets.map(({ name }) => map.addTilesetImage(name));
    this.cell = map.tileWidth;
    this.isSideView = map.properties.find(({ name }) => name === "style").value === "caves";

    for (const { name } of this.tiled.layers) {
      if (name.startsWith("art_")) map.createLayer(name, tilesets);
      if (name === "entities") map.createFromObjects(name, {});
    }
    this.terrain = map.createLayer("terrain", tilesets).setVisible(false);
    this.terrain.forEachTile((tile) => {
      // A dungeon's door is both solid and passable.
      const { solid, passable, platform } = tile.properties;
      const blocks = Boolean(solid && !passable);
      tile.setCollision(blocks, blocks, blocks || Boolean(platform), blocks, false);
    });
    this.terrain.calculateFacesWithin();

    // A tile object is placed by its bottom left corner.
    const entrance = map.findObject("doors", ({ name }) => name === "entrance");
    const size = 0.7 * this.cell;
    this.player = this.add.rectangle(entrance.x + this.cell / 2, entrance.y - this.cell / 2, size, size, 0xfde77a);
    this.physics.add.existing(this.player);
    this.player.body.setMaxVelocityY(JUMP_SPEED * this.cell);
    this.physics.world.TILE_BIAS = this.cell;
    this.physics.add.collider(this.player, this.terrain, null, (_, tile) => !this.dropsThrough(tile));

    this.keys = this.input.keyboard.createCursorKeys();
    this.cameras.main.setZoom(48 / this.cell).setBounds(0, 0, map.widthInPixels, map.heightInPixels);
    this.cameras.main.startFollow(this.player, true);
  }

  dropsThrough(tile) {
    return tile.properties.platform && this.keys.down.isDown;
  }

  update() {
    const { left, right, up, down, space } = this.keys;
    const { body, x, y } = this.player;
    const isOnLadder = this.terrain.getTileAtWorldXY(x, y)?.properties.climbable;
    const falls = this.isSideView && !isOnLadder;
    body.setVelocityX((right.isDown - left.isDown) * SPEED * this.cell);
    body.setGravityY(falls ? GRAVITY * this.cell : 0);
    if (!falls) body.setVelocityY((down.isDown - up.isDown) * SPEED * this.cell);
    else if ((up.isDown || space.isDown) && body.blocked.down) body.setVelocityY(-JUMP_SPEED * this.cell);
  }
}

const game = new Phaser.Game({
  scene: LevelScene,
  pixelArt: true,
  audio: { noAudio: true },
  physics: { default: "arcade" },
  scale: { mode: Phaser.Scale.RESIZE },
});
