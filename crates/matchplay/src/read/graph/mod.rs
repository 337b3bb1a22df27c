//! Readers for graphs and sparse matrices. Each gives a [`Network`].

pub(super) mod dense;
pub(super) mod dimacs;
pub(super) mod edge_list;
mod edges;
pub(super) mod gml;
pub(super) mod graph6;
pub(super) mod graphml;
pub(super) mod lists;
pub(super) mod matrix_market;
pub(super) mod metis;
mod network;
mod nodes;
mod notation;
pub(super) mod pajek;

pub(super) use self::network::Network;
