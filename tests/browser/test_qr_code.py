"""The invite's QR code, which the browser draws."""

# The squares that the library gives for a link, with a blank margin, and those in the picture.
SQUARES = """async (image, link) => {
  const code = (await import("/static/vendor/lean-qr.js")).generate(link);
  const side = code.size + 8;
  const canvas = new OffscreenCanvas(side, side).getContext("2d");
  await image.decode();
  canvas.drawImage(image, 0, 0, side, side);
  const pixels = new Uint32Array(canvas.getImageData(0, 0, side, side).data.buffer);
  const isDark = (x, y) => x >= 0 && x < code.size && code.get(x, y);
  const wanted = pixels.map((_, n) =>
    isDark((n % side) - 4, Math.floor(n / side) - 4) ? 0xff000000 : 0xffffffff);
  return [[...wanted], [...pixels]];
}"""


def test_the_code_is_the_invites_in_black_on_white_and_the_server_is_not_asked(visitor):
    aya = visitor()
    link = aya.invite()
    wanted, drawn = aya.page.locator(".qr img").evaluate(SQUARES, link)
    assert len(set(drawn)) == 2
    assert drawn == wanted
    assert not any(link in (request.post_data or "") for request in aya.requests)
