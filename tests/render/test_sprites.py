from undercroft.render.sprites import pack_sprite

#: Greys of 0x4000, 0xFFFF and 7, the last of them clear. The oldest Pillow that we allow cannot write this.
SIXTEEN_BITS = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000030000000110000000006e1b972b0000000274524e530007e8"
    "f7589b0000000f49444154789c637060f8ff9f811d00088702465eb2f5c90000000049454e44ae426082"
)


def test_sixteen_bit_grey_keeps_its_shades_and_its_clear_colour():
    sprite = pack_sprite(SIXTEEN_BITS)
    assert [sprite.getpixel((x, 0)) for x in range(3)] == [(64, 64, 64, 255), (255,) * 4, (0,) * 4]
