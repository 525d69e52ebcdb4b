package io.github.dynamicscheduler.boot.web;

import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.cors.CorsUtils;

/** Rejects unauthorized requests with status 403. If {@code access} is null, the user's roles decide. */
record RequestAuthorizer(@Nullable WebAccess access, boolean readOnly) {

    /** Returns whether the caller is an administrator. */
    boolean authorize(HttpServletRequest request) {
        WebAccess.Level level = access != null ? access.levelOf(request) : getLevelFromRoles(request);
        boolean admin = level == WebAccess.Level.ADMIN;
        rejectUnless(
                admin || level == WebAccess.Level.VIEWER,
                "This application's WebAccess bean denies access to the scheduler.");
        if (isWrite(request)) {
            rejectUnless(
                    !readOnly,
                    "The scheduler is read-only here. To allow changes, unset spring.task.dynamic.web.read-only.");
            rejectUnless(admin, "Changes require an administrator (by default, the role SCHEDULER_ADMIN).");
            rejectUnless(
                    !isCrossSite(request),
                    "Cross-site writes are rejected. Behind a proxy, forward the Host header, or set server.forward-headers-strategy.");
        }
        return admin;
    }

    static boolean isWrite(HttpServletRequest request) {
        return !request.getMethod().equals("GET") && !request.getMethod().equals("HEAD");
    }

    private static WebAccess.Level getLevelFromRoles(HttpServletRequest request) {
        rejectUnless(
                request.getUserPrincipal() != null,
                "The request is not authenticated. Secure this path, for example with Spring Security, and grant the role SCHEDULER_VIEWER or SCHEDULER_ADMIN, or declare a WebAccess bean.");
        if (request.isUserInRole("SCHEDULER_ADMIN")) {
            return WebAccess.Level.ADMIN;
        }
        rejectUnless(
                request.isUserInRole("SCHEDULER_VIEWER"),
                "You need the role SCHEDULER_VIEWER to read, or SCHEDULER_ADMIN to make changes.");
        return WebAccess.Level.VIEWER;
    }

    /** Browsers send Sec-Fetch-Site to HTTPS and loopback addresses only, and Origin with every write. */
    private static boolean isCrossSite(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        try {
            return site != null ? !site.equals("same-origin") : CorsUtils.isCorsRequest(request);
        } catch (IllegalArgumentException _) {
            return true; // malformed Origin header
        }
    }

    private static void rejectUnless(boolean allowed, String message) {
        if (!allowed) {
            throw new ApiException(HttpStatus.FORBIDDEN, message);
        }
    }
}
