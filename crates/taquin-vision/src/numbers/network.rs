//! A small convolutional neural network, with a ReLU after every layer but the last.

use ndarray::{Array1, Array2, ArrayView2};

/// The extent of one example's values at some depth. They lie by row, then column, then channel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub height: usize,
    pub width: usize,
    pub channels: usize,
}

impl Shape {
    pub const fn len(self) -> usize {
        self.height * self.width * self.channels
    }
}

/// A layer, as an architecture lists it.
#[derive(Clone, Copy)]
pub(crate) enum LayerKind {
    /// A square kernel, over the input with a border of one zero.
    Convolution { kernel: usize, stride: usize, channels: usize },
    /// Fully connected, with this many outputs.
    Dense(usize),
}

/// A convolution. A dense layer is one whose kernel covers its whole input.
pub(crate) struct Layer {
    pub input: Shape,
    pub output: Shape,
    /// Its channels are those of the input.
    kernel: Shape,
    stride: usize,
    padding: usize,
    /// A row for each value under the kernel, and a column for each output channel.
    pub weights: Array2<f32>,
    pub biases: Array1<f32>,
}

impl Layer {
    fn new(input: Shape, kind: LayerKind) -> Self {
        let (kernel, stride, padding, channels) = match kind {
            LayerKind::Convolution { kernel, stride, channels } => {
                (Shape { height: kernel, width: kernel, ..input }, stride, 1, channels)
            }
            LayerKind::Dense(channels) => (input, 1, 0, channels),
        };
        let positions = |extent: usize, kernel: usize| (extent + 2 * padding - kernel) / stride + 1;
        let (height, width) =
            (positions(input.height, kernel.height), positions(input.width, kernel.width));
        let (weights, biases) = (Array2::zeros((kernel.len(), channels)), Array1::zeros(channels));
        Self {
            input,
            output: Shape { height, width, channels },
            kernel,
            stride,
            padding,
            weights,
            biases,
        }
    }

    /// Visits each run of values that the unrolled matrix takes from the inputs, with its place in
    /// the matrix, its place in the inputs, and its length.
    pub fn for_each_run(&self, examples: usize, mut visit: impl FnMut(usize, usize, usize)) {
        let Self { input, output, kernel, stride, padding, .. } = *self;
        // The part of the kernel that lies inside the input, along one axis.
        let inside = |start: usize, kernel: usize, extent: usize| {
            padding.saturating_sub(start)..kernel.min(extent + padding - start)
        };
        let positions = itertools::iproduct!(0..examples, 0..output.height, 0..output.width);
        for (matrix_row, (example, y, x)) in positions.enumerate() {
            let columns = inside(x * stride, kernel.width, input.width);
            for row in inside(y * stride, kernel.height, input.height) {
                let in_kernel = row * kernel.width + columns.start;
                let in_input =
                    (y * stride + row - padding) * input.width + x * stride + columns.start
                        - padding;
                visit(
                    matrix_row * kernel.len() + in_kernel * input.channels,
                    example * input.len() + in_input * input.channels,
                    columns.len() * input.channels,
                );
            }
        }
    }

    /// A matrix with a row for each position of the kernel in each example ("im2col"), so that the
    /// convolution is one matrix product.
    pub fn unroll(&self, inputs: &[f32]) -> Array2<f32> {
        let examples = inputs.len() / self.input.len();
        let rows = examples * self.output.height * self.output.width;
        let mut values = vec![0.0; rows * self.kernel.len()];
        self.for_each_run(examples, |to, from, length| {
            values[to..to + length].copy_from_slice(&inputs[from..from + length]);
        });
        Array2::from_shape_vec((rows, self.kernel.len()), values).expect("the lengths agree")
    }

    pub fn apply(&self, unrolled: ArrayView2<f32>, has_relu: bool) -> Vec<f32> {
        let (mut outputs, _) = unrolled.dot(&self.weights).into_raw_vec_and_offset();
        let floor = if has_relu { 0.0 } else { f32::NEG_INFINITY };
        let biases = self.biases.as_slice().expect("a new array is contiguous");
        for position in outputs.chunks_exact_mut(biases.len()) {
            position
                .iter_mut()
                .zip(biases)
                .for_each(|(value, bias)| *value = (*value + bias).max(floor));
        }
        outputs
    }
}

pub(crate) struct Network {
    pub layers: Vec<Layer>,
}

impl Network {
    /// With all its parameters at zero.
    pub fn new(mut input: Shape, architecture: &[LayerKind]) -> Self {
        let next = |&kind| {
            let layer = Layer::new(input, kind);
            input = layer.output;
            layer
        };
        Self { layers: architecture.iter().map(next).collect() }
    }

    /// Each layer's weights and then its biases. This is their order in a file.
    pub fn parameters(&mut self) -> impl Iterator<Item = &mut f32> {
        self.layers.iter_mut().flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases))
    }

    /// A file holds each parameter as a little-endian bfloat16: the upper half of an `f32`.
    pub fn with_parameters(mut self, file: &[u8]) -> Self {
        for (parameter, &bytes) in itertools::zip_eq(self.parameters(), file.as_chunks().0) {
            *parameter = f32::from_bits(u32::from(u16::from_le_bytes(bytes)) << 16);
        }
        self
    }

    /// The inverse of [`Network::with_parameters`], with each parameter rounded to the nearest.
    #[cfg(feature = "trainer")]
    pub fn into_file(mut self) -> Vec<u8> {
        let rounded = |value: f32| ((value.to_bits() + 0x8000) >> 16) as u16;
        self.parameters().flat_map(|value| rounded(*value).to_le_bytes()).collect()
    }

    /// The outputs for a batch of examples, one after another.
    pub fn run(&self, inputs: Vec<f32>) -> Vec<f32> {
        self.layers.iter().enumerate().fold(inputs, |values, (index, layer)| {
            layer.apply(layer.unroll(&values).view(), index + 1 < self.layers.len())
        })
    }
}

/// Turns logits into probabilities.
pub(crate) fn softmax(logits: &mut [f32]) {
    let largest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - largest).exp());
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|logit| *logit /= sum);
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    (1.0 + (-logit).exp()).recip()
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn the_matrix_product_is_the_convolution_by_its_definition() {
        let input = Shape { height: 6, width: 8, channels: 2 };
        for (kernel, stride) in [(3, 1), (3, 2), (4, 2)] {
            let mut network =
                Network::new(input, &[LayerKind::Convolution { kernel, stride, channels: 3 }]);
            network
                .parameters()
                .enumerate()
                .for_each(|(i, value)| *value = (i * i % 7) as f32 - 3.0);
            let values: Vec<f32> = (0..2 * input.len()).map(|i| (i * i % 11) as f32).collect();
            let Layer { output, weights, biases, .. } = &network.layers[0];
            let by_definition = |(example, y, x, to): (usize, usize, usize, usize)| {
                let terms = iproduct!(0..kernel, 0..kernel, 0..2).filter_map(|(dy, dx, from)| {
                    let row = (y * stride + dy).checked_sub(1).filter(|&row| row < 6)?;
                    let column = (x * stride + dx).checked_sub(1).filter(|&column| column < 8)?;
                    let value = values[((example * 6 + row) * 8 + column) * 2 + from];
                    Some(value * weights[((dy * kernel + dx) * 2 + from, to)])
                });
                biases[to] + terms.sum::<f32>()
            };
            let expected: Vec<f32> = iproduct!(0..2, 0..output.height, 0..output.width, 0..3)
                .map(by_definition)
                .collect();
            assert_eq!(network.run(values), expected);
        }
    }
}
