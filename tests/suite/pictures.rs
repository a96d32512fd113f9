//! Pictures: their places, their scaled copies, and what is said of those that cannot be shown.

use std::fs;
use std::io::Cursor;
use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{
    DynamicImage, ExtendedColorType, GenericImageView, ImageEncoder, ImageFormat, RgbImage, RgbaImage,
};

use crate::support::{Expect, Folder, Ran, book};

pub const ISLE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"/>"#;

fn png_of(pixels: &[u8], (width, height): (u32, u32), color: ExtendedColorType) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Uncompressed, FilterType::NoFilter);
    encoder.write_image(pixels, width, height, color).unwrap();
    bytes
}

/// A grey PNG.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    png_of(&vec![128; (width * height) as usize], (width, height), ExtendedColorType::L8)
}

/// Red on the left and blue on the right as it is stored, and to be turned a quarter clockwise. It says where it was taken.
pub fn photograph() -> Vec<u8> {
    let image = RgbImage::from_fn(64, 1300, |x, _| if x < 32 { [255, 0, 0] } else { [0, 0, 255] }.into());
    let (mut bytes, turned) =
        (Vec::new(), b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0");
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata([&turned[..], b"51.5N 0.1W"].concat()).unwrap();
    encoder.encode_image(&image).unwrap();
    bytes
}

fn showing(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
    let folder = book(&[("index.md", &format!("# Home\n\n![Art]({name})\n"))]);
    folder.write(name, bytes);
    folder
}

fn page(markdown: &str) -> String {
    book(&[("index.md", markdown), ("isle.svg", ISLE)]).built().read("site/index.html")
}

fn copy(folder: &Folder, name: &str) -> (Vec<u8>, DynamicImage) {
    let bytes = fs::read(folder.path(&format!("site/static/pictures/{name}.webp"))).unwrap();
    let image = image::load_from_memory(&bytes).unwrap();
    (bytes, image)
}

#[track_caller]
fn assert_near(image: &DynamicImage, (x, y): (u32, u32), color: [u8; 4]) {
    let found = image.get_pixel(x, y).0;
    assert!(
        found.iter().zip(color).all(|(found, meant)| found.abs_diff(meant) < 12),
        "{found:?} at {x}, {y}"
    );
}

#[test]
fn a_picture_has_a_caption_a_place_and_a_width() {
    page("![An isle](isle.svg \"Dusk <b>\"){.right width=40%}\nText.\n").has("static/pictures.css").has(
        "<figure data-picture=\"right\" style=\"width:40%\"><img src=\"isle.svg\" alt=\"An isle\" width=\"400\" \
         height=\"300\" loading=\"lazy\"><figcaption>Dusk &lt;b&gt;</figcaption></figure>\n<p>Text.</p>",
    );
    page("Before ![](isle.svg){.left} after.\n").has("</figure>\n<p>Before  after.</p>");
    page("Before\n[![](isle.svg){.wide}](https://example.org)\nafter.\n")
        .has("<p>Before</p>\n<figure data-picture=\"wide\"><a href=\"https://example.org\"><img")
        .has("</a></figure>\n<p>after.</p>");
    page("- ![](isle.svg \"Listed\"){#isle}\n")
        .has("<li><figure data-picture=\"\"><span id=\"isle\"></span><img");
}

#[test]
fn a_picture_in_a_sentence_stays_there() {
    let html =
        page("A ![b](isle.svg \"Tip\"){height=1em}, ![[isle.svg|200]] or <img src=isle.svg width=100>.\n");
    html.has(r#"title="Tip" width="400" height="300" style="width:auto;height:1em;"#)
        .has(r#"alt="" width="200" height="150" loading="lazy">"#)
        .has(r#"<img src="isle.svg" width="100" loading="lazy" height="75">"#)
        .lacks("<figure")
        .lacks("pictures.css");
}

#[test]
fn a_format_that_browsers_do_not_show_is_told_and_still_published() {
    let folder = book(&[("index.md", "# Home\n\n![](scan.TIF)\n"), ("scan.TIF", "II*")]).built();
    assert_eq!(folder.faults(), ["warning[broken-picture] index.md:3"]);
    assert!(folder.has("site/scan.TIF"));
}

#[test]
fn a_slip_in_a_pictures_attributes_is_told_and_never_reaches_a_style() {
    let text = "# Home\n\n![](isle.svg){.rigth}\n\n![](isle.svg){width=\"1px;color:red\" .lightbox}\n\n![](isle.svg){widht=40% loading=eager}\n";
    let folder = book(&[("index.md", text), ("isle.svg", ISLE)]).built();
    assert_eq!(folder.faults(), [3, 5, 7].map(|line| format!("warning[picture-attribute] index.md:{line}")));
    folder.run("check").says("did you mean `.right`?");
    folder.read("site/index.html").lacks("color:red");
}

#[test]
fn a_phone_gets_under_300_kb_of_a_painting_that_is_all_grain_even_in_its_transparency() {
    let mut state = 7_u64;
    let mut grain = vec![0; 3000 * 2000 * 4];
    for bytes in grain.as_chunks_mut::<8>().0 {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        *bytes = (state ^ state >> 32).to_le_bytes();
    }
    let original = png_of(&grain, (3000, 2000), ExtendedColorType::Rgba8);
    let folder = showing("a.png", &original).built();
    folder.read("site/index.html").has(
        "<img src=\"a.png\" alt=\"Art\" width=\"3000\" height=\"2000\" loading=\"lazy\" \
         srcset=\"static/pictures/a.png.720.webp 720w, static/pictures/a.png.1200.webp 1200w, \
         static/pictures/a.png.1800.webp 1800w\" sizes=",
    );
    for name in ["a.png.720", "a.png.1200"] {
        let (bytes, image) = copy(&folder, name);
        assert!(bytes.len() < 250_000 && image.width() > 400 && image.has_alpha(), "{name}: {}", bytes.len());
    }
    assert!(fs::read(folder.path("site/a.png")).unwrap() == original);
    folder
        .read("site/print.html")
        .has(r#"src="a.png" alt="Art" width="3000" height="2000" data-source="index.md:3">"#);
}

#[test]
fn a_copy_is_upright_and_does_not_say_where_it_was_taken() {
    let folder = showing("a.jpg", photograph()).built();
    folder.read("site/index.html").has(r#"width="1300" height="64""#);
    let (bytes, image) = copy(&folder, "a.jpg.1300");
    assert_eq!(image.dimensions(), (1300, 64));
    assert_near(&image, (600, 8), [255, 0, 0, 255]);
    assert_near(&image, (600, 56), [0, 0, 255, 255]);
    String::from_utf8_lossy(&photograph()).has("51.5N");
    String::from_utf8_lossy(&bytes).lacks("51.5N").lacks("EXIF");
}

#[test]
fn what_is_transparent_stays_so_and_lends_no_colour_to_an_edge() {
    let stripes = |x: u32, _| if x > 1000 && x.is_multiple_of(2) { [255; 4] } else { [0; 4] }.into();
    let image = RgbaImage::from_fn(2400, 40, stripes);
    let folder = showing("a.png", png_of(&image, (2400, 40), ExtendedColorType::Rgba8)).built();
    let (_, image) = copy(&folder, "a.png.720");
    assert_eq!(image.get_pixel(100, 6).0[3], 0);
    assert_near(&image, (600, 6), [255, 255, 255, 128]);
}

#[test]
fn a_copy_has_the_colours_that_its_profile_meant() {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    encoder.write_image(&[200, 80, 60].repeat(1300 * 8), 1300, 8, ExtendedColorType::Rgb8).unwrap();
    assert_near(&copy(&showing("a.png", bytes).built(), "a.png.720").1, (9, 2), [216, 69, 50, 255]);
}

#[test]
fn a_small_picture_and_an_animation_are_published_as_they_are() {
    let mut animation = Vec::new();
    let frames = [0, 255]
        .map(|grey| image::Frame::new(RgbaImage::from_pixel(1300, 2, [grey, grey, grey, 255].into())));
    image::codecs::gif::GifEncoder::new(&mut animation).encode_frames(frames).unwrap();
    for (name, bytes, size) in
        [("a.png", png(90, 60), r#""90" height="60""#), ("a.gif", animation, r#""1300" height="2""#)]
    {
        showing(name, bytes).built().read("site/index.html").has(size).lacks("srcset");
    }
}

#[test]
fn a_picture_is_scaled_again_only_when_it_changes() {
    let folder = showing("a.png", png(1300, 10));
    folder.run("build").exits(0).says("scaling picture 1 of 1: a.png");
    fs::remove_dir_all(folder.path("site")).unwrap();
    folder.run("build").exits(0).stderr.lacks("scaling");
    assert_near(&copy(&folder, "a.png.720").1, (9, 2), [128, 128, 128, 255]);

    folder.write("a.png", png_of(&[20; 13_000], (1300, 10), ExtendedColorType::L8));
    folder.run("build").exits(0).says("scaling picture");
    assert_near(&copy(&folder, "a.png.720").1, (9, 2), [20, 20, 20, 255]);

    for entry in fs::read_dir(folder.path(".cache/pictures")).unwrap() {
        fs::write(entry.unwrap().path(), "damaged").unwrap();
    }
    folder.run("build").exits(0).says("scaling picture").says("0 files written");
    fs::remove_dir_all(folder.path(".cache")).unwrap();
    folder.write(".cache", "a file, so no cache can be kept");
    folder.run("build").exits(0).says("0 files written");
}

#[test]
fn a_broken_or_enormous_picture_is_an_error_on_its_line() {
    let half = |bytes: Vec<u8>| bytes[..bytes.len() * 3 / 4].to_vec();
    let mut enormous = png(1, 1);
    enormous[16..24].copy_from_slice(&[30_000_u32.to_be_bytes(); 2].concat());
    let sum = crc32fast::hash(&enormous[12..29]);
    enormous[29..33].copy_from_slice(&sum.to_be_bytes());
    for (name, bytes, says) in [
        ("a.png", half(png(1300, 10)), "`a.png` cannot be read"),
        ("a.png", half(png(50, 50)), "`a.png` cannot be read"),
        ("a.jpg", half(photograph()), "the file is cut short"),
        ("a.png", Vec::new(), "the file is empty"),
        ("a.png", b"version https://git-lfs.github.com/spec/v1".to_vec(), "Git LFS"),
        ("a.jpg", b"<html>Not found</html>".to_vec(), "whatever its name"),
        ("a.svg", ISLE.replace("/>", ">").into_bytes(), "`a.svg` cannot be read"),
        ("a.png", enormous, "has 30000 × 30000 pixels"),
    ] {
        let folder = showing(name, bytes);
        folder.run("check").exits(1).says(says).says("index.md:3");
        folder.run("build").exits(1).says("Nothing was written");
        assert!(!folder.has("site"));
    }
}

#[test]
fn a_picture_under_another_formats_name_is_read_as_browsers_read_it() {
    let mut webp = Cursor::new(Vec::new());
    DynamicImage::new_rgb8(1300, 4).write_to(&mut webp, ImageFormat::WebP).unwrap();
    assert_eq!(copy(&showing("A.JPG", webp.into_inner()).built(), "A.JPG.720").1.width(), 720);
}

#[test]
fn a_result_shows_a_light_copy_and_the_markdown_export_keeps_the_original_and_its_place() {
    let text = "# Home\n\n![[finds]]\n\n![Map](a.png \"The coast\"){.left width=30%}\n";
    let folder = book(&[("index.md", text), ("finds.yaml", "dice: d2\nrows: ['![Key](a.png)', Dust]\n")]);
    folder.write("a.png", png(1300, 10));
    let folder = folder.built();
    folder.read("site/index.html").has(r#"{"style":"image","href":"static/pictures/a.png.1200.webp"}"#);
    folder.run("export markdown --out md").exits(0);
    folder.read("md/book.md").has(r#"![Map](a.png "The coast"){.left width="30%"}"#);
    assert_eq!(fs::read(folder.path("md/a.png")).unwrap(), png(1300, 10));
}

#[test]
fn a_cover_is_checked_and_is_kept_offline_only_as_a_copy() {
    let folder =
        book(&[("book.toml", "[print]\ncover = \"a.png\"\n"), ("index.md", "# Home\n"), ("a.png", "")]);
    assert_eq!(folder.faults(), ["error[broken-picture] book.toml:2"]);
    folder.write("a.png", png(1300, 10));
    let worker = folder.built().read("site/service-worker.js");
    let (saved, stand_ins) = worker.split_once("standIns").unwrap();
    saved.has("a.png.1200.webp").lacks(r#""a.png""#);
    stand_ins.has(r#"["a.png","static/pictures/a.png.1200.webp"]"#);
}

#[test]
fn paper_has_every_pixel_of_the_original_and_the_caption() {
    let folder = book(&[("index.md", "# Home\n\n![Art](a.png \"The coast\"){.right}\nText.\n")]);
    folder.write("a.png", png(2400, 300));
    folder.run("pdf --out a.pdf").exits(0);
    let output = |program: &str, words: &[&str]| {
        Ran::of(Command::new(program).args(words).current_dir(folder.path(""))).exits(0).stdout
    };
    let images = output("pdfimages", &["-list", "a.pdf"]);
    images.split_whitespace().collect::<Vec<_>>().join(" ").has("image 2400 300");
    output("pdftotext", &["a.pdf", "-"]).has("The coast");
}
