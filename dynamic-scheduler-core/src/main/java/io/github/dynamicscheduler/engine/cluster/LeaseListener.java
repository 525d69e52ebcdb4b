package io.github.dynamicscheduler.engine.cluster;

/** Reacts when this node's lease has lapsed. */
public interface LeaseListener {

    /** Called when another node may have recovered this node's claims. */
    void onClaimsLost();

    /** Called when the lease is renewed and no other node is live, so the claims are probably still stored. */
    void onClaimsUncertain();
}
