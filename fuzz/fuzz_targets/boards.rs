//! Any bytes give boards that read back, or errors that are safe to print. The first byte picks a size.
#![no_main]

use taquin::{Board, Reader, Size};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let size = Size::new(usize::from(choice % 5), usize::from(choice / 5 % 5)).ok();
    let reader = size.into_iter().fold(Reader::new(bytes), Reader::with_size);
    let mut items = 0;
    for item in reader {
        items += 1;
        assert!(items <= bytes.len() + 1);
        match item {
            Ok(board) => {
                assert!(size.is_none_or(|size| size == board.size()));
                assert_eq!(board.to_string().parse::<Board>(), Ok(board));
            }
            Err(error) => {
                assert!(error.line() >= 1 && error.column() >= 1);
                assert!(!error.message().contains(char::is_control));
                assert!(!error.excerpt().replacen('\n', "", 1).contains(char::is_control));
            }
        }
    }
    assert!(items > 0);
});
