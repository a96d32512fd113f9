//! Colours that authors choose, and keeping them readable.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [u8; 3]);

impl Color {
    /// Reads `#rgb` or `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        match digits.collect::<Option<Vec<_>>>()?[..] {
            [r, g, b] => Some(Self([r * 17, g * 17, b * 17])),
            [r, r2, g, g2, b, b2] => Some(Self([r * 16 + r2, g * 16 + g2, b * 16 + b2])),
            _ => None,
        }
    }

    /// The nearest darker or lighter shade that has this much WCAG contrast with `background`.
    pub fn readable_on(self, background: Self, contrast: f64) -> Self {
        let extreme = if background.luminance() > 0.2 { 0.0 } else { 255.0 };
        let shade = |percent: u8| {
            let toward = |channel: u8| {
                f64::from(channel) + (extreme - f64::from(channel)) * f64::from(percent) / 100.0
            };
            Self(self.0.map(|channel| toward(channel).round() as u8))
        };
        (0..100).map(shade).find(|shade| shade.contrast(background) >= contrast).unwrap_or_else(|| shade(100))
    }

    fn contrast(self, other: Self) -> f64 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    fn luminance(self) -> f64 {
        let [r, g, b] = self.0.map(|channel| match f64::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * r + 0.7152 * g + 0.0722 * b
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_changes_only_as_much_as_contrast_needs() {
        let [white, black, navy] = ["#fff", "#000", "#123456"].map(|text| Color::parse(text).unwrap());
        assert_eq!(navy.readable_on(white, 4.5), navy);
        // #767676 is the lightest grey that WCAG allows on white.
        assert_eq!(white.readable_on(white, 4.5).to_string(), "#757575");
        assert!((4.5..4.7).contains(&navy.readable_on(black, 4.5).contrast(black)));
    }
}
