//! From sRGB to other colour spaces and back. The `color` crate's own conversions use the platform's maths library
//! when any crate in a build turns on its `std`, and then give other bits.

type Channels = [f32; 3];

/// Björn Ottosson's matrices, between linear sRGB, the responses of the eye's cones, and Oklab.
const TO_CONES: [Channels; 3] = [
    [0.412_221_46, 0.536_332_55, 0.051_445_995],
    [0.211_903_5, 0.680_699_5, 0.107_396_96],
    [0.088_302_46, 0.281_718_85, 0.629_978_7],
];
const TO_LAB: [Channels; 3] = [
    [0.210_454_26, 0.793_617_8, -0.004_072_047],
    [1.977_998_5, -2.428_592_2, 0.450_593_7],
    [0.025_904_037, 0.782_771_77, -0.808_675_77],
];
const FROM_LAB: [Channels; 3] =
    [[1.0, 0.396_337_78, 0.215_803_76], [1.0, -0.105_561_346, -0.063_854_17], [1.0, -0.089_484_18, -1.291_485_5]];
const FROM_CONES: [Channels; 3] = [
    [4.076_741_7, -3.307_711_6, 0.230_969_94],
    [-1.268_438, 2.609_757_4, -0.341_319_38],
    [-0.004_196_086_3, -0.703_418_6, 1.707_614_7],
];

fn times(matrix: [Channels; 3], [x, y, z]: Channels) -> Channels {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}

pub fn to_linear(srgb: Channels) -> Channels {
    srgb.map(|c| match c.abs() {
        ..=0.04045 => c * (1.0 / 12.92),
        size => libm::powf((size + 0.055) * (1.0 / 1.055), 2.4).copysign(c),
    })
}

pub fn from_linear(linear: Channels) -> Channels {
    linear.map(|c| match c.abs() {
        ..=0.003_130_8 => c * 12.92,
        size => (1.055 * libm::powf(size, 1.0 / 2.4) - 0.055).copysign(c),
    })
}

pub fn to_oklab(srgb: Channels) -> Channels {
    times(TO_LAB, times(TO_CONES, to_linear(srgb)).map(libm::cbrtf))
}

pub fn from_oklab(lab: Channels) -> Channels {
    from_linear(times(FROM_CONES, times(FROM_LAB, lab).map(|root| root * root * root)))
}
