mod moments;
pub(crate) use moments::Moments;
