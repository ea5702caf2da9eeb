//! A program that uses every public item of version 0.1.0 with its signature, fields, variants
//! and traits. The test is that it compiles. Never edit it to make it do so: that breaks users.
//!
//! `scripts/test_released.sh` checks that the items also behave as they did.

// The signatures are frozen, and nothing calls them.
#![allow(dead_code, deprecated, unused_imports, clippy::all)]

macro_rules! implements {
    ($type:ty: $($bound:path),+) => {
        $({
            fn check<It: $bound>() {}
            check::<$type>();
        })+
    };
}

mod core;
mod expert;
mod formats;
mod sat;
mod table;
mod testkit;

fn is<T>(_: T) {}
