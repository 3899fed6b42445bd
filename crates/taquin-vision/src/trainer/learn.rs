//! Backpropagation, and stochastic gradient descent with Adam. Each example is seen once.

use std::ops::Range;

use ndarray::{Array2, ArrayView2, Axis};

use super::chance::Chance;
use super::examples::{Example, TrainingScene, Truth};
use super::lettering::Fonts;
use crate::numbers::models::{CLASSIFIER, DETECTOR, NO_NUMBER, UNITS_OUTPUTS};
use crate::numbers::network::{Network, sigmoid, softmax};

const BATCH: usize = 64;

/// The examples of this many scenes are shuffled together, so that a batch has many styles.
const SCENES_PER_POOL: usize = 500;

/// The learning rate rises to this over the first `WARM_UP` of the steps, and then falls to zero.
const PEAK_RATE: f32 = 0.002;
const WARM_UP: f32 = 0.02;

/// Adam's decay rates β₁ and β₂, for the mean gradient and its mean square.
const MOMENT_DECAYS: (f32, f32) = (0.9, 0.995);

/// Decoupled weight decay, as in AdamW.
const WEIGHT_DECAY: f32 = 0.02;

/// Errors in a number's place are small numbers, and must be weighted to count beside the logit's.
const PLACE_WEIGHT: f32 = 2.0;

/// Below this error in a number's place, the loss is quadratic (Huber's loss).
const SMALL_ERROR: f32 = 0.1;

/// Which network to train.
#[derive(Clone, Copy, Debug)]
enum Task {
    /// Whether a number is near, and where.
    Detector,
    /// Which number it is.
    Classifier,
}

impl Task {
    /// Replaces one example's outputs with the gradient of its loss, and returns the cross-entropy.
    fn differentiate(self, outputs: &mut [f32], truth: Option<Truth>) -> f32 {
        let cross_entropy = |logits: &mut [f32], class: usize| {
            softmax(logits);
            logits[class] -= 1.0;
            -(logits[class] + 1.0).max(f32::EPSILON).ln()
        };
        match (self, truth) {
            (Self::Detector, _) => {
                outputs[0] = sigmoid(outputs[0]) - f32::from(truth.is_some());
                let place = truth.map(|truth| [truth.offset.x, truth.offset.y, truth.scale.ln()]);
                for (index, output) in outputs[1..].iter_mut().enumerate() {
                    let error = place.map_or(0.0, |place| *output - place[index]);
                    *output = PLACE_WEIGHT * (error / SMALL_ERROR).clamp(-1.0, 1.0) / 3.0;
                }
                -(1.0 - outputs[0].abs()).max(f32::EPSILON).ln()
            }
            (Self::Classifier, Some(Truth { number, .. })) => {
                let (units, tens) = outputs.split_at_mut(UNITS_OUTPUTS);
                cross_entropy(units, number as usize % 10)
                    + cross_entropy(tens, number as usize / 10)
            }
            (Self::Classifier, None) => {
                outputs[UNITS_OUTPUTS..].fill(0.0);
                cross_entropy(&mut outputs[..UNITS_OUTPUTS], NO_NUMBER)
            }
        }
    }
}

/// A network in training, with Adam's state.
struct Learner {
    task: Task,
    network: Network,
    /// For each parameter, the running mean of its gradient and of that gradient's square.
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Learner {
    fn new(task: Task, chance: &mut Chance) -> Self {
        let mut network = match task {
            Task::Detector => DETECTOR.untrained(),
            Task::Classifier => CLASSIFIER.untrained(),
        };
        // He's initialisation keeps the variance the same from layer to layer.
        for layer in &mut network.layers {
            let limit = (6.0 / layer.weights.nrows() as f32).sqrt();
            layer.weights.mapv_inplace(|_| chance.between(-limit, limit));
        }
        Self { task, moments: vec![(0.0, 0.0); network.parameters().count()], network, steps: 0 }
    }

    /// Learns from a pool that makes up this part of the whole training, and returns its mean
    /// cross-entropy.
    fn learn(&mut self, pool: &[Example], part: Range<f32>) -> f32 {
        let batches = pool.len() / BATCH;
        let mut loss = 0.0;
        for (index, batch) in pool.chunks_exact(BATCH).enumerate() {
            let (batch_loss, gradient) = backpropagate(self.task, &self.network, batch);
            let progress = part.start + (part.end - part.start) * index as f32 / batches as f32;
            self.adam_step(&gradient, PEAK_RATE * (progress / WARM_UP).min(1.0 - progress));
            loss += batch_loss;
        }
        loss / (batches * BATCH) as f32
    }

    fn adam_step(&mut self, gradient: &[f32], rate: f32) {
        self.steps += 1;
        let (first_decay, second_decay) = MOMENT_DECAYS;
        let [first_bias, second_bias] =
            [first_decay, second_decay].map(|decay| 1.0 - decay.powi(self.steps));
        let mut slopes = gradient.iter().zip(&mut self.moments);
        self.network.parameters().for_each(|parameter| {
            let (&slope, (mean, square)) = slopes.next().expect("each parameter has a slope");
            // The tiny terms keep a dead unit's moments from becoming subnormal numbers, which are slow.
            *mean = first_decay * *mean + (1.0 - first_decay) * slope + 1e-20;
            *square = second_decay * *square + (1.0 - second_decay) * slope * slope + 1e-14;
            let direction = *mean / first_bias / (*square / second_bias).sqrt();
            *parameter -= rate * (direction + WEIGHT_DECAY * *parameter);
        });
    }
}

/// Trains both networks on about this many scenes, and returns the files of the detector and the
/// classifier. After each pool, `report` gets the scenes so far and each one's mean cross-entropy.
pub fn train(
    fonts: &Fonts,
    scenes: usize,
    seed: u64,
    mut report: impl FnMut(usize, [f32; 2]),
) -> [Vec<u8>; 2] {
    let chance = &mut Chance::new(seed);
    let mut learners = [Task::Detector, Task::Classifier].map(|task| Learner::new(task, chance));
    let pools = scenes.div_ceil(SCENES_PER_POOL);
    for pool in 0..pools {
        let mut examples = [Vec::new(), Vec::new()];
        for _ in 0..SCENES_PER_POOL {
            let lesson = TrainingScene::new(fonts, chance);
            examples[0].extend(lesson.for_detector(chance));
            examples[1].extend(lesson.for_classifier(chance));
        }
        let losses = [0, 1].map(|network| {
            chance.shuffle(&mut examples[network]);
            let part = pool as f32 / pools as f32..(pool + 1) as f32 / pools as f32;
            learners[network].learn(&examples[network], part)
        });
        report((pool + 1) * SCENES_PER_POOL, losses);
    }
    learners.map(|learner| learner.network.into_file())
}

/// A batch's cross-entropy, and the gradient of its loss in the order of [`Network::parameters`].
fn backpropagate(task: Task, network: &Network, batch: &[Example]) -> (f32, Vec<f32>) {
    let mut values: Vec<f32> = batch.iter().flat_map(|example| &example.patch).copied().collect();
    let mut inputs: Vec<(Vec<f32>, Array2<f32>)> = Vec::new();
    for (index, layer) in network.layers.iter().enumerate() {
        let unrolled = layer.unroll(&values);
        let outputs = layer.apply(unrolled.view(), index + 1 < network.layers.len());
        inputs.push((std::mem::replace(&mut values, outputs), unrolled));
    }
    let outputs_each = values.len() / batch.len();
    let losses = values.chunks_exact_mut(outputs_each).zip(batch);
    let loss = losses.map(|(outputs, example)| task.differentiate(outputs, example.truth)).sum();

    // From here on, `values` is the gradient with respect to a layer's outputs.
    let mut gradients = Vec::new();
    for (index, (layer, (input, unrolled))) in network.layers.iter().zip(inputs).enumerate().rev() {
        let shape = (unrolled.nrows(), layer.output.channels);
        let at_outputs = ArrayView2::from_shape(shape, &values).expect("the lengths agree");
        gradients.push(at_outputs.sum_axis(Axis(0)).to_vec());
        gradients.push(unrolled.t().dot(&at_outputs).iter().copied().collect());
        if index > 0 {
            let at_unrolled = at_outputs.dot(&layer.weights.t());
            let at_unrolled = at_unrolled.as_standard_layout();
            let at_unrolled = at_unrolled.as_slice().expect("the layout is standard");
            values = vec![0.0; input.len()];
            layer.for_each_run(batch.len(), |from, to, length| {
                values[to..to + length]
                    .iter_mut()
                    .zip(&at_unrolled[from..])
                    .for_each(|(sum, term)| *sum += term);
            });
            // Nothing passes back through a ReLU that gave zero.
            values
                .iter_mut()
                .zip(input)
                .for_each(|(value, input)| *value = if input > 0.0 { *value } else { 0.0 });
        }
    }
    gradients.reverse();
    (loss, gradients.concat())
}
