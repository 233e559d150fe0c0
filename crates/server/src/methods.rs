//! The methods that the server offers, as the proto files describe them.

use std::collections::HashMap;
use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, MethodDescriptor};

use crate::proto;

const MAX_REQUEST_BYTES: usize = 64 * 1024;
/// For the methods whose requests hold a whole file, or an action for each row of a batch.
pub const MAX_UPLOAD_BYTES: usize = 1024 * 1024;

static BY_PATH: LazyLock<HashMap<String, MethodDescriptor>> = LazyLock::new(|| {
    let mut files = DescriptorPool::new();
    for set in [
        proto::DESCRIPTORS,
        tonic_health::pb::FILE_DESCRIPTOR_SET,
        tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET,
        tonic_reflection::pb::v1alpha::FILE_DESCRIPTOR_SET,
    ] {
        files.decode_file_descriptor_set(set).expect("the build made these descriptors");
    }
    let methods = files.services().flat_map(|service| service.methods().collect::<Vec<_>>());
    methods.map(|method| (path_of(&method), method)).collect()
});

pub fn path_of(method: &MethodDescriptor) -> String {
    format!("/{}/{}", method.parent_service().full_name(), method.name())
}

pub fn at(path: &str) -> Option<&'static MethodDescriptor> {
    BY_PATH.get(path)
}

pub fn of_service(name: &str) -> impl Iterator<Item = &'static MethodDescriptor> {
    BY_PATH.values().filter(move |method| method.parent_service().full_name() == name)
}

pub fn is_stream(method: &MethodDescriptor) -> bool {
    method.is_client_streaming() || method.is_server_streaming()
}

pub fn max_request_bytes(method: &MethodDescriptor) -> usize {
    match method.name() {
        "ListRecords" | "ReadRecord" | "Run" => MAX_UPLOAD_BYTES,
        _ => MAX_REQUEST_BYTES,
    }
}
