//! A convolution of one position. The runtime's is made for large images: on a board it spends
//! longer in copying patches than in multiplying.

use std::array;

use rten_simd::Isa;
use rten_simd::ops::{BitOps, NumOps};

/// The floats in the widest vector of any processor.
const LANES: usize = 16;
/// So many sums at once hide the latency of a multiplication, and fit in AVX2's registers.
const SQUARES_AT_ONCE: usize = 8;

/// Where the squares lie in a buffer that has all channels of a square together, and a margin of
/// zeros round the board.
pub(super) struct Grid {
    /// The places in a row, margins included.
    pitch: usize,
    pub places: usize,
    /// The place of each square, row after row.
    pub squares: Vec<usize>,
}

impl Grid {
    pub fn new(rows: usize, columns: usize, margin: usize) -> Grid {
        let pitch = columns + 2 * margin;
        let place = |square| (square / columns + margin) * pitch + square % columns + margin;
        let squares = (0..rows * columns).map(place).collect();
        Grid { pitch, places: (rows + 2 * margin) * pitch, squares }
    }
}

/// A value for each of some consecutive output channels.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

/// A square kernel of odd size, with a stride of 1 and the padding that keeps the board's size.
pub(super) struct Convolution {
    inputs: usize,
    outputs: usize,
    size: usize,
    /// By group of outputs, the kernel's row, its column, and the input.
    weights: Vec<Lanes>,
    biases: Vec<Lanes>,
}

impl Convolution {
    /// `weights` are in ONNX's order: by output, input, row and column.
    pub fn new(inputs: usize, size: usize, weights: &[f32], biases: &[f32]) -> Convolution {
        let (outputs, taps) = (biases.len(), size * size);
        let firsts = || (0..outputs).step_by(LANES);
        let lanes = |first: usize, of: &dyn Fn(usize) -> f32| {
            Lanes(array::from_fn(
                |lane| if first + lane < outputs { of(first + lane) } else { 0.0 },
            ))
        };
        let of_group = |first| {
            (0..taps * inputs).map(move |index| {
                let (tap, input) = (index / inputs, index % inputs);
                lanes(first, &|output| weights[(output * inputs + input) * taps + tap])
            })
        };
        let weights = firsts().flat_map(of_group).collect();
        let biases = firsts().map(|first| lanes(first, &|output| biases[output])).collect();
        Convolution { inputs, outputs, size, weights, biases }
    }

    /// How far it looks beyond a square.
    pub fn margin(&self) -> usize {
        self.size / 2
    }

    #[inline(always)]
    pub fn apply<I: Isa>(&self, isa: I, grid: &Grid, input: &[f32]) -> Vec<f32> {
        let (simd, mut output) = (isa.f32(), vec![0.0; grid.places * self.outputs]);
        // What one row of the kernel covers is consecutive in the input.
        let span = self.size * self.inputs;
        for first in (0..self.outputs).step_by(simd.len()) {
            let (group, lane) = (first / LANES, first % LANES / simd.len() * simd.len());
            let kernel = &self.weights[group * self.size * span..][..self.size * span];
            for squares in grid.squares.chunks(SQUARES_AT_ONCE) {
                let mut sums = [simd.load(&self.biases[group].0[lane..]); SQUARES_AT_ONCE];
                for row in 0..self.size {
                    let weights = &kernel[row * span..][..span];
                    let mut covered = [&input[..span]; SQUARES_AT_ONCE];
                    for (covered, square) in covered.iter_mut().zip(squares) {
                        let place = square + row * grid.pitch - self.margin() * (grid.pitch + 1);
                        *covered = &input[place * self.inputs..][..span];
                    }
                    // With this the compiler leaves out the checks of bounds below.
                    assert!(covered.iter().all(|it| it.len() == span));
                    for index in 0..span {
                        let weight = simd.load(&weights[index].0[lane..]);
                        for (sum, covered) in sums.iter_mut().zip(&covered) {
                            *sum = simd.mul_add(simd.splat(covered[index]), weight, *sum);
                        }
                    }
                }
                for (&sum, square) in sums.iter().zip(squares) {
                    let rest = &mut output[square * self.outputs..][first..self.outputs];
                    if rest.len() >= simd.len() {
                        simd.store(sum, rest);
                    } else {
                        let mut whole = [0.0; LANES];
                        simd.store(sum, &mut whole);
                        rest.copy_from_slice(&whole[..rest.len()]);
                    }
                }
            }
        }
        output
    }
}
