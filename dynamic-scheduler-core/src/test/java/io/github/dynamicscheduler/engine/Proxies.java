package io.github.dynamicscheduler.engine;

import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;

/** Lets a test observe or block the calls to a part of a store. */
final class Proxies {

    private Proxies() {}

    static <T> T createProxy(Class<T> type, T target, MethodInterceptor interceptor) {
        ProxyFactory factory = new ProxyFactory(type, interceptor);
        factory.setTarget(target);
        return type.cast(factory.getProxy());
    }
}
