//! Learns a picture's size and kind without decoding its pixels.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::metadata::Orientation;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use super::{broken, svg};
use crate::base::limits;
use crate::book::{PictureFault, path};
use crate::document::{Picture, PictureKind};

type Measured = Result<Option<(u32, u32, PictureKind)>, PictureFault>;

/// None for a file that is published as it is and has no known size, such as an AVIF picture or a video.
pub fn measure(path: &str, file: &Path) -> Result<Option<Picture>, PictureFault> {
    let bytes = fs::metadata(file).map_err(broken)?.len();
    let measured = match path::ending(path).as_str() {
        "svg" => Some(svg::measure(file)?),
        "png" | "apng" | "jpg" | "jpeg" | "jfif" | "gif" | "webp" => raster(file)?,
        "tif" | "tiff" | "psd" | "xcf" | "kra" | "eps" | "heic" | "heif" => {
            return Err(PictureFault::Unsupported);
        }
        _ => None,
    };
    let (path, file) = (path.to_owned(), file.to_owned());
    Ok(measured.map(|(width, height, kind)| Picture { path, file, bytes, width, height, kind }))
}

/// Browsers go by what a file holds and not by its name, and so does this.
pub fn open(file: &Path) -> io::Result<ImageReader<BufReader<File>>> {
    ImageReader::new(BufReader::new(File::open(file)?)).with_guessed_format()
}

fn raster(file: &Path) -> Measured {
    let reader = open(file).map_err(broken)?;
    let format = match reader.format() {
        Some(format) if format.reading_enabled() => format,
        Some(ImageFormat::Avif | ImageFormat::Bmp | ImageFormat::Ico) => return Ok(None),
        _ => {
            return Err(broken(match reader.into_inner().fill_buf().map_err(broken)? {
                [] => "the file is empty",
                start if start.starts_with(b"version https://git-lfs") => {
                    "it has not been fetched from Git LFS"
                }
                _ => "the file is no PNG, JPEG, WebP or GIF, whatever its name",
            }));
        }
    };
    let mut decoder = reader.into_decoder().map_err(broken)?;
    let (width, height) = match (decoder.dimensions(), decoder.orientation()) {
        ((width, height), Ok(turn)) if is_sideways(turn) => (height, width),
        (size, _) => size,
    };
    if u64::from(width) * u64::from(height) > limits::PICTURE_PIXELS {
        return Err(PictureFault::Enormous { width, height });
    }
    if width == 0 || height == 0 {
        return Err(broken("it has no pixels"));
    }
    let moves = is_animated(file, format).map_err(broken)?;
    Ok(Some((width, height, if moves { PictureKind::Animation } else { PictureKind::Still })))
}

pub fn is_sideways(orientation: Orientation) -> bool {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
}

fn is_animated(file: &Path, format: ImageFormat) -> ImageResult<bool> {
    let reader = BufReader::new(File::open(file)?);
    Ok(match format {
        ImageFormat::Png => PngDecoder::new(reader)?.is_apng()?,
        ImageFormat::WebP => WebPDecoder::new(reader)?.has_animation(),
        ImageFormat::Gif => GifDecoder::new(reader)?.into_frames().nth(1).is_some(),
        _ => false,
    })
}
