//! Strongly connected components, by Tarjan's algorithm, in time linear in the edges.
//!
//! A depth-first search numbers the vertices. A vertex that can reach no earlier one that is still
//! open closes a component: itself, and the open vertices after it.

/// The components of the graph with these edges from each vertex. Each comes after all that it leads to.
pub(crate) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = usize::MAX;
    const CLOSED: usize = usize::MAX - 1;
    // For each open vertex, the earliest place in `open` that it is known to reach.
    let mut reach = vec![UNSEEN; edges.len()];
    let (mut open, mut path, mut components) = (Vec::new(), Vec::new(), Vec::new());
    for root in 0..edges.len() {
        let mut next = Some(root).filter(|&root| reach[root] == UNSEEN);
        loop {
            if let Some(vertex) = next.take() {
                reach[vertex] = open.len();
                path.push((vertex, open.len(), 0));
                open.push(vertex);
            }
            let Some((vertex, place, followed)) = path.last_mut() else {
                break;
            };
            match edges[*vertex].get(*followed) {
                Some(&target) if reach[target] == UNSEEN => next = Some(target),
                Some(&target) => {
                    reach[*vertex] = reach[*vertex].min(reach[target]);
                    *followed += 1;
                }
                None => {
                    if reach[*vertex] == *place {
                        let component = open.split_off(*place);
                        component.iter().for_each(|&vertex| reach[vertex] = CLOSED);
                        components.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}

/// Whether the component has a cycle: several vertices, or one with an edge to itself.
pub(crate) fn is_cycle(component: &[usize], edges: &[Vec<usize>]) -> bool {
    component.len() > 1 || edges[component[0]].contains(&component[0])
}
