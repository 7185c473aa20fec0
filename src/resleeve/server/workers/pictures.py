"""Turns an uploaded picture into a portrait or a handout."""

from io import BytesIO

from resleeve.core.errors import InputError
from resleeve.core.limits import FILE_BYTES
from resleeve.core.messages import msg
from resleeve.formats.files import check_size
from resleeve.server import limits

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")


def is_webp(image: bytes) -> bool:
    return (image[:4], image[8:12]) == (b"RIFF", b"WEBP")


def as_webp(upload: bytes, side: int) -> bytes:
    """Upright, small, and without the metadata in which a phone notes where a photo was taken."""
    from PIL import Image, ImageOps

    check_size(len(upload), FILE_BYTES)
    too_large = InputError(msg("server.picture_too_large", megapixels=limits.PORTRAIT_PIXELS // 10**6))
    Image.MAX_IMAGE_PIXELS = None
    Image.init()
    try:
        picture: Image.Image = Image.open(BytesIO(upload), formats=[f for f in _FORMATS if f in Image.OPEN])
        picture.draft("RGB", (side, side))
        if picture.width * picture.height > limits.PORTRAIT_PIXELS:
            raise too_large
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        picture.thumbnail((side, side))
        picture = ImageOps.exif_transpose(picture)
        picture.info.clear()
        picture.save(written := BytesIO(), "WEBP", quality=80)
    except InputError:
        raise
    except Exception:  # Pillow's decoders raise all kinds of errors for a damaged file.
        raise InputError(msg("server.not_a_picture")) from None
    return written.getvalue()
