import io

from PIL import Image

from undercroft.render.sprites import pack_sprite


def test_sixteen_bit_grey_keeps_its_shades_and_its_clear_colour():
    image, file = Image.new("I;16", (3, 1)), io.BytesIO()
    for x, grey in enumerate((0x4000, 0xFFFF, 7)):
        image.putpixel((x, 0), grey)
    image.save(file, "PNG", transparency=7)
    sprite = pack_sprite(file.getvalue())
    assert [sprite.getpixel((x, 0)) for x in range(3)] == [(64, 64, 64, 255), (255,) * 4, (0,) * 4]
